/* Whatever the PNG decoder accepts, libpng accepts too, with the same pixels.
 *
 * Checksums would stop nearly every mutation at the door, so unless the input is a whole file,
 * five bytes choose a layout, and the rest is wrapped in right checksums: as filtered rows, or as
 * their deflate stream. */
#include <isa-l/igzip_lib.h>

#include "../unit/png_maker.h"
#include "base/cpu.h"

enum { ANIMATION_BYTES = 5, MOST_PIXELS = 1 << 18, MOST_INFLATED = 1 << 18 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct bytes stream_of_rows(const struct png_animation *animation, const uint8_t *data,
                                   size_t size)
{
    size_t stride = filtered_row_bytes(animation);
    struct bytes rows = {malloc(stride * animation->height), stride * animation->height};
    for (size_t i = 0; i < rows.size; i++)
        rows.data[i] = i % stride ? data[i % size] : data[i % size] % 5;
    return compressed(rows, 0);
}

/* The checksum is of what ISA-L makes of the stream, so that it cannot hide a difference. */
static struct bytes stream_of_deflate(const uint8_t *data, size_t size)
{
    static struct inflate_state state;
    static uint8_t inflated[MOST_INFLATED];
    struct bytes stream = {calloc(2 + size + 4, 1), 0};
    stream.data[0] = 0x78;
    stream.data[1] = 0x01;
    memcpy(stream.data + 2, data, size);
    isal_inflate_init(&state);
    state.next_in = stream.data + 2;
    state.avail_in = (uint32_t)size;
    state.next_out = inflated;
    state.avail_out = sizeof inflated;
    isal_inflate(&state);
    size_t unused = state.avail_in + (size_t)max_int(state.read_in_length, 0) / 8;
    stream.size = 2 + (unused < size ? size - unused : 0) + 4;
    store_big_endian(stream.data + stream.size - 4,
                     (uint32_t)adler32(1, inflated, sizeof inflated - state.avail_out));
    return stream;
}

static const char *path_of_wrapped(const uint8_t *data, size_t size)
{
    struct png_animation animation = {
        .kind = png_kinds[data[1] % COUNT_OF(png_kinds)],
        .width = 1 + data[2] % 70,
        .height = 1 + data[3] % 40,
        .chunk_bytes = 1 + 8 * (size_t)data[4],
        .has_trns = data[0] & 2,
    };
    struct bytes stream =
        data[0] & 1 ? stream_of_deflate(data + ANIMATION_BYTES, size - ANIMATION_BYTES)
                    : stream_of_rows(&animation, data + ANIMATION_BYTES, size - ANIMATION_BYTES);
    struct bytes file = make_png(&animation, stream);
    const char *path = path_of(file.data, file.size);
    free(file.data);
    free(stream.data);
    return path;
}

/* The one exception: zlib refuses a Huffman code that leaves words unused, and ISA-L decodes it. */
static bool is_about_huffman_code(const char *error)
{
    return strstr(error, "lengths set") || strstr(error, "distances set");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size <= ANIMATION_BYTES)
        return 0;
    struct diag diag = {0};
    cpu_choose(cpu_level_name(size % CPU_LEVEL_COUNT), &diag);
    const char *path = data[0] == 0x89 ? path_of(data, size) : path_of_wrapped(data, size);
    struct row_source *source = codec_open(path, &diag);
    if (source && source->width * source->height > MOST_PIXELS) {
        source_close(source);
        return 0;
    }
    struct decoded ours = read_source(source, PIXEL_RGBA16, 1 + (int)(size % 20), &diag);
    if (!ours.data) {
        if (!diag_failed(&diag))
            abort();
        return 0;
    }
    struct decoded theirs = read_with_libpng(path, PIXEL_RGBA16);
    if (!are_same_pixels(ours, theirs) && !is_about_huffman_code(theirs.libpng_error))
        abort();
    return 0;
}
