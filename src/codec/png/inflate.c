/* ISA-L copies its 32 KB of history in and out on every call, so the chunks, which are often only
 * 8 KB long, are gathered first. It is given the bare deflate stream, because libdeflate sums
 * Adler-32 several times faster than it does.
 *
 * Unlike zlib, ISA-L takes a Huffman code that leaves words unused. It does not stop between
 * blocks, so refusing one would take a second walk through every code. Such a stream has only one
 * reading, and its checksums are checked like any other's. */
#include "codec/png/inflate.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <libdeflate.h>
#include <string.h>

#include "base/memory.h"

enum { GATHERED_BYTES = 128 << 10 };

static const uint8_t idat[4] = {'I', 'D', 'A', 'T'};

struct png_inflater {
    struct byte_input *input;
    uint32_t chunk_left, chunk_crc, adler;
    bool in_chunk, has_header;
    struct inflate_state state;
    uint8_t gathered[GATHERED_BYTES];
};

static bool fail(const struct png_inflater *inflater, const char *cause, struct diag *diag)
{
    return input_fail_corrupt(inflater->input, "PNG", cause, diag);
}

static void enter_chunk(struct png_inflater *inflater, uint32_t size)
{
    inflater->in_chunk = true;
    inflater->chunk_left = size;
    inflater->chunk_crc = crc32_gzip_refl(0, idat, sizeof idat);
}

struct png_inflater *png_inflater_new(struct byte_input *input, uint32_t chunk_bytes,
                                      struct diag *diag)
{
    struct png_inflater *inflater = memory_alloc(1, sizeof *inflater, diag);
    if (!inflater)
        return NULL;
    inflater->input = input;
    inflater->adler = 1;
    inflater->has_header = false;
    isal_inflate_init(&inflater->state);
    enter_chunk(inflater, chunk_bytes);
    return inflater;
}

/* Enters the next chunk if it is an IDAT. */
static bool seek_chunk(struct png_inflater *inflater, struct diag *diag)
{
    struct byte_input *input = inflater->input;
    if (!input_peek(input, 8, diag))
        return false;
    const uint8_t *header = input->buffer + input->next;
    if (input->end - input->next >= 8 && memcmp(header + 4, idat, sizeof idat) == 0) {
        enter_chunk(inflater, load_big_endian(header));
        input->next += 8;
    }
    return true;
}

/* Adds as much of the chunk to the gathered bytes as fits, and leaves it if that was all. */
static bool gather_from_chunk(struct png_inflater *inflater, struct diag *diag)
{
    uint8_t *end = inflater->gathered + inflater->state.avail_in, crc[4];
    uint32_t room = GATHERED_BYTES - inflater->state.avail_in;
    uint32_t count = inflater->chunk_left < room ? inflater->chunk_left : room;
    if (!input_read(inflater->input, end, count, diag))
        return false;
    inflater->chunk_crc = crc32_gzip_refl(inflater->chunk_crc, end, count);
    inflater->state.avail_in += count;
    inflater->chunk_left -= count;
    if (inflater->chunk_left > 0)
        return true;
    inflater->in_chunk = false;
    if (!input_read(inflater->input, crc, sizeof crc, diag))
        return false;
    if (load_big_endian(crc) != inflater->chunk_crc)
        return fail(inflater, "IDAT: CRC error", diag);
    return seek_chunk(inflater, diag);
}

/* Replaces the gathered bytes with the next ones. That there are none is an error. */
static bool gather(struct png_inflater *inflater, struct diag *diag)
{
    struct byte_input *input = inflater->input;
    inflater->state.next_in = inflater->gathered;
    inflater->state.avail_in = 0;
    while (inflater->in_chunk && inflater->state.avail_in < GATHERED_BYTES)
        if (!gather_from_chunk(inflater, diag))
            return false;
    if (inflater->state.avail_in > 0)
        return true;
    return input->end - input->next < 8 ? input_fail_truncated(input, diag)
                                        : fail(inflater, "not enough image data", diag);
}

/* Reads a number that stands before or after the deflate stream. ISA-L may hold its first bytes. */
static bool read_number(struct png_inflater *inflater, int bytes, uint32_t *number,
                        struct diag *diag)
{
    struct inflate_state *state = &inflater->state;
    *number = 0;
    for (int i = 0; i < bytes; i++) {
        if (state->read_in_length >= 8) {
            *number = *number << 8 | (uint8_t)(state->read_in >> state->read_in_length % 8);
            state->read_in >>= 8;
            state->read_in_length -= 8;
            continue;
        }
        if (state->avail_in == 0 && !gather(inflater, diag))
            return false;
        *number = *number << 8 | *state->next_in++;
        state->avail_in--;
    }
    return true;
}

/* Only deflate will do, with a window of up to 32 KB and no dictionary. */
static bool read_zlib_header(struct png_inflater *inflater, struct diag *diag)
{
    uint32_t header;
    if (!read_number(inflater, 2, &header, diag))
        return false;
    inflater->has_header = true;
    return (header % 31 == 0 && (header & 0x8f20) == 0x0800) ||
           fail(inflater, "IDAT: bad zlib header", diag);
}

/* Fills `bytes`, unless the stream ends first: then state.avail_out is what is missing. */
static bool inflate_into(struct png_inflater *inflater, uint8_t *bytes, size_t count,
                         struct diag *diag)
{
    struct inflate_state *state = &inflater->state;
    state->next_out = bytes;
    state->avail_out = (uint32_t)count;
    for (;;) {
        if (isal_inflate(state) != ISAL_DECOMP_OK)
            return fail(inflater, "IDAT: invalid compressed data", diag);
        if (state->avail_out == 0 || state->block_state == ISAL_BLOCK_FINISH)
            break;
        if (state->avail_in == 0 && !gather(inflater, diag))
            return false;
    }
    inflater->adler = libdeflate_adler32(inflater->adler, bytes, count - state->avail_out);
    return true;
}

bool png_inflater_read(struct png_inflater *inflater, uint8_t *bytes, size_t count,
                       struct diag *diag)
{
    return (inflater->has_header || read_zlib_header(inflater, diag)) &&
           inflate_into(inflater, bytes, count, diag) &&
           (inflater->state.avail_out == 0 || fail(inflater, "not enough image data", diag));
}

bool png_inflater_finish(struct png_inflater *inflater, struct diag *diag)
{
    uint8_t surplus[4096]; /* some encoders write more than the image, and viewers let them */
    while (inflater->state.block_state != ISAL_BLOCK_FINISH)
        if (!inflate_into(inflater, surplus, sizeof surplus, diag))
            return false;
    uint32_t adler;
    if (!read_number(inflater, 4, &adler, diag))
        return false;
    if (adler != inflater->adler)
        return fail(inflater, "IDAT: incorrect data check", diag);
    while (inflater->in_chunk) { /* for its CRC */
        inflater->state.avail_in = 0;
        if (!gather_from_chunk(inflater, diag))
            return false;
    }
    return true;
}
