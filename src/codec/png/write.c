/* Each strip is filtered and compressed on its own, and becomes one IDAT chunk. Together they are
 * one zlib stream: the first has its header, all but the last are left open (deflate_join.c), and
 * the last gets the checksum, which is combined from those of the strips. */
#include <errno.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/memory.h"
#include "codec/png/chunk.h"
#include "codec/png/deflate_join.h"
#include "codec/png/filter.h"
#include "codec/png/png.h"

enum { STRIP_PIXELS = 128 << 10, SPRITE_PIXELS = 256 * 256, ADLER_BYTES = 4 };

enum { BEST_LEVEL = 8 };

static const uint8_t zlib_header[] = {0x78, 0x5e};

struct packed_strip {
    uint8_t *chunk;
    size_t size; /* of the chunk's data */
    uint32_t adler;
};

struct packer {
    struct libdeflate_compressor *compressors[BEST_LEVEL + 1]; /* by level, once it is used */
    uint8_t *filtered, *compressed;
    size_t compressed_room;
};

struct png_sink {
    struct row_sink sink;
    FILE *stream;
    const char *name;
    enum compression compression;
    struct sink_header header;
    struct png_packing packing;
    int strip_rows, strip_count;
    struct packed_strip *strips;
    struct packer *packers; /* one for each worker */
    uint32_t adler;         /* of the strips that are written */
};

static int strip_rows(const struct row_sink *sink, int width, int height)
{
    (void)sink;
    return min_int(divide_up(divide_up(STRIP_PIXELS, width), 16) * 16, height);
}

static bool begin(struct row_sink *sink, const struct sink_header *header, struct diag *diag)
{
    struct png_sink *self = (struct png_sink *)sink;
    self->header = *header;
    png_packing_init(&self->packing, header);
    self->strip_rows = strip_rows(sink, header->width, header->height);
    self->strip_count = divide_up(header->height, self->strip_rows);
    self->strips = memory_zeroed((size_t)self->strip_count, sizeof *self->strips, diag);
    self->packers = memory_zeroed((size_t)header->workers, sizeof *self->packers, diag);
    return self->strips && self->packers;
}

/* Level 2 takes a third longer than level 1, and finds matches of three bytes too. That pays on the
 * differences between RGB pixels, and on indices. Elsewhere it saves about three bytes in a
 * hundred. */
static int deflate_level(const struct png_sink *self, enum png_filter filter)
{
    if (self->compression == COMPRESSION_BEST)
        return BEST_LEVEL;
    bool is_sprite = self->header.width * self->header.height <= SPRITE_PIXELS;
    bool has_short_matches =
        self->header.palette || (!self->header.has_alpha && filter != FILTER_NONE);
    return self->compression == COMPRESSION_DEFAULT && has_short_matches && !is_sprite ? 2 : 1;
}

static bool prepare_packer(const struct png_sink *self, struct packer *packer, int level,
                           struct diag *diag)
{
    if (!packer->compressors[level])
        packer->compressors[level] = libdeflate_alloc_compressor(level);
    if (!packer->compressed_room) {
        packer->compressed_room = libdeflate_deflate_compress_bound(
            NULL, png_filtered_bytes(&self->packing, self->strip_rows));
        packer->filtered = memory_alloc(png_filter_room(&self->packing, self->strip_rows), 1, diag);
        packer->compressed = memory_alloc(packer->compressed_room + DEFLATE_JOIN_ROOM, 1, diag);
    }
    return (packer->compressors[level] && packer->filtered && packer->compressed) ||
           memory_fail(diag);
}

static int rows_in_strip(const struct png_sink *self, int strip)
{
    return min_int(self->strip_rows, self->header.height - strip * self->strip_rows);
}

/* Replaces the strip's chunk. There is room for the checksum, in case it is the last. */
static bool keep_chunk(struct packed_strip *packed, size_t lead, const uint8_t *compressed,
                       size_t size, struct diag *diag)
{
    free(packed->chunk);
    packed->size = lead + size;
    packed->chunk =
        memory_alloc(CHUNK_HEAD_BYTES + packed->size + ADLER_BYTES + CHUNK_TAIL_BYTES, 1, diag);
    if (!packed->chunk)
        return false;
    memcpy(packed->chunk + CHUNK_HEAD_BYTES, zlib_header, lead);
    memcpy(packed->chunk + CHUNK_HEAD_BYTES + lead, compressed, size);
    return true;
}

/* Keeps the result unless an earlier try was as small. */
static bool try_filter(struct png_sink *self, struct packer *packer, int strip,
                       const struct png_strip *pixels, enum png_filter filter, struct diag *diag)
{
    int level = deflate_level(self, filter);
    if (!prepare_packer(self, packer, level, diag))
        return false;
    struct packed_strip *packed = &self->strips[strip];
    size_t bytes = png_filtered_bytes(&self->packing, pixels->end - pixels->first);
    png_filter_strip(&self->packing, pixels, filter, packer->filtered);
    size_t size = libdeflate_deflate_compress(packer->compressors[level], packer->filtered, bytes,
                                              packer->compressed, packer->compressed_room);
    if (strip < self->strip_count - 1)
        size = deflate_leave_open(packer->compressed, size);
    size_t lead = strip == 0 ? sizeof zlib_header : 0;
    if (packed->chunk && packed->size <= lead + size)
        return true;
    packed->adler = libdeflate_adler32(1, packer->filtered, bytes);
    return keep_chunk(packed, lead, packer->compressed, size, diag);
}

static bool pack(struct row_sink *sink, int strip, uint8_t *const *rows, int worker,
                 struct diag *diag)
{
    struct png_sink *self = (struct png_sink *)sink;
    struct packer *packer = &self->packers[worker];

    int first = strip * self->strip_rows;
    struct png_strip pixels = {rows, first, first + rows_in_strip(self, strip)};
    enum png_filter guess =
        self->header.palette ? FILTER_NONE : png_guess_filter(&pixels, self->header.width);
    if (!try_filter(self, packer, strip, &pixels, guess, diag))
        return false;
    if (self->compression != COMPRESSION_BEST || self->header.palette)
        return true;
    /* The sample is worst at telling whether to filter at all. */
    return try_filter(self, packer, strip, &pixels,
                      guess == FILTER_NONE ? FILTER_PAETH : FILTER_NONE, diag);
}

static bool write_strip(struct row_sink *sink, int strip, struct diag *diag)
{
    struct png_sink *self = (struct png_sink *)sink;
    struct packed_strip *packed = &self->strips[strip];
    bool is_last = strip == self->strip_count - 1;
    if (strip == 0 && !png_chunk_write_preamble(self->stream, &self->header, diag))
        return false;
    size_t bytes = png_filtered_bytes(&self->packing, rows_in_strip(self, strip));
    self->adler = (uint32_t)adler32_combine(self->adler, packed->adler, (z_off_t)bytes);
    if (is_last) {
        store_big_endian(packed->chunk + CHUNK_HEAD_BYTES + packed->size, self->adler);
        packed->size += ADLER_BYTES;
    }
    size_t size = png_chunk_seal(packed->chunk, "IDAT", packed->size);
    errno = 0;
    bool is_whole = fwrite(packed->chunk, 1, size, self->stream) == size;
    if (is_last)
        png_chunk_write_end(self->stream);
    if (!is_whole || ferror(self->stream) || errno == ENOMEM)
        return diag_fail_errno(diag, "%s: cannot write", self->name);
    free(packed->chunk);
    packed->chunk = NULL;
    return true;
}

static void close_sink(struct row_sink *sink)
{
    struct png_sink *self = (struct png_sink *)sink;
    for (int i = 0; self->packers && i < self->header.workers; i++) {
        for (int level = 0; level <= BEST_LEVEL; level++)
            libdeflate_free_compressor(self->packers[i].compressors[level]);
        free(self->packers[i].filtered);
        free(self->packers[i].compressed);
    }
    for (int i = 0; self->strips && i < self->strip_count; i++)
        free(self->strips[i].chunk);
    free(self->packers);
    free(self->strips);
    free(self);
}

struct row_sink *png_sink_create(FILE *stream, const char *name, const struct encode_params *params,
                                 struct diag *diag)
{
    struct png_sink *self = memory_zeroed(1, sizeof *self, diag);
    if (!self)
        return NULL;
    self->sink = (struct row_sink){true, strip_rows, begin, pack, write_strip, close_sink};
    self->stream = stream;
    self->name = name;
    self->compression = params->compression;
    self->adler = 1;
    return &self->sink;
}
