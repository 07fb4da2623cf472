/* The PNG encoder, read back by libpng, and the joining of deflate streams, read back by zlib. */
#include <libdeflate.h>
#include <setjmp.h>
#include <stdarg.h>
#include <zlib.h>

#include "base/cpu.h"
#include "codec/png/deflate_join.h"
#include "codec_support.h"

#include <cmocka.h>

enum { WORKERS = 3 };
enum texture { FLAT, BANDED, SMOOTH, NOISE, TEXTURE_COUNT };

static uint64_t seed = 11;

static uint8_t sample_of(enum texture texture, int x, int y, int channel)
{
    uint32_t random = next_random(&seed);
    if (texture == BANDED)
        return (uint8_t)((x / 7 + y / 5) % 9 * 29 * (channel + 1));
    if (texture == SMOOTH)
        return (uint8_t)((x * (channel + 2) + y * (5 - channel)) / 3 + random % 2);
    return texture == FLAT ? 0 : (uint8_t)random;
}

static void assert_runs_on(struct libdeflate_compressor *compressor, struct bytes plain)
{
    static const uint8_t final_block[] = {1, 1, 0, 0xfe, 0xff, '!'};
    size_t room = libdeflate_deflate_compress_bound(compressor, plain.size);
    uint8_t *stream = malloc(room + DEFLATE_JOIN_ROOM), *back = calloc(plain.size + 2, 1);
    size_t size = libdeflate_deflate_compress(compressor, plain.data, plain.size, stream, room);
    size = deflate_leave_open(stream, size);
    memcpy(stream + size, final_block, sizeof final_block);
    z_stream z = {.next_in = stream,
                  .avail_in = (uInt)(size + sizeof final_block),
                  .next_out = back,
                  .avail_out = (uInt)plain.size + 2};
    inflateInit2(&z, -MAX_WBITS);
    assert_int_equal(inflate(&z, Z_FINISH), Z_STREAM_END);
    assert_int_equal(z.total_out, plain.size + 1);
    assert_true(memcmp(back, plain.data, plain.size) == 0 && back[plain.size] == '!');
    inflateEnd(&z);
    free(back);
    free(stream);
}

/* Short inputs make stored and fixed blocks, and a change of texture makes a new block. */
static void a_stream_left_open_runs_on(void **state)
{
    (void)state;
    static const int levels[] = {0, 1, 2, 6, 9, 10};
    for (size_t level = 0; level < COUNT_OF(levels); level++) {
        struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(levels[level]);
        for (int round = 0; round < 400; round++) {
            size_t size = 1 + next_random(&seed) % (round % 50 == 0 ? 200000 : 4 * round + 1);
            struct bytes plain = {malloc(size), size};
            enum texture texture = FLAT;
            for (int i = 0; i < (int)size; i++) {
                texture = i % 17000 == 0 ? next_random(&seed) % TEXTURE_COUNT : texture;
                plain.data[i] = sample_of(texture, i / 4, 0, i % 4);
            }
            assert_runs_on(compressor, plain);
            free(plain.data);
        }
        libdeflate_free_compressor(compressor);
    }
}

/* The texture changes every 40 rows, so that strips differ in their filters. */
static struct decoded make_image(const struct sink_header *header)
{
    struct decoded image = {header->width, header->height, 4 * (size_t)header->width, NULL, ""};
    image.data = calloc(image.row_bytes * image.height + ROW_SLACK, 1);
    uint8_t *pixel = image.data;
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++, pixel += 4) {
            for (int i = 0; i < 4; i++)
                pixel[i] = sample_of((SMOOTH + y / 40) % TEXTURE_COUNT, x, y, i);
            bool is_clear = header->has_alpha && pixel[3] < 50;
            if (header->palette)
                memcpy(pixel, header->palette->colors[pixel[0] % header->palette->count], 3);
            if (header->palette || !header->has_alpha)
                pixel[3] = UINT8_MAX;
            if (header->palette && is_clear)
                memset(pixel, 0, 4);
        }
    }
    return image;
}

/* Packs from the bottom up, and shows each strip no more rows than it may see. */
static struct bytes encode(const struct sink_header *header, struct decoded image,
                           enum compression compression)
{
    struct diag diag = {0};
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    struct encode_params params = {.compression = compression};
    struct row_sink *sink = codec_create(stream, "out", &params, &diag);
    int strip_rows = sink->strip_rows(sink, image.width, image.height);
    int strips = divide_up(image.height, strip_rows);
    assert_true(sink->begin(sink, header, &diag));
    for (int strip = strips - 1; strip >= 0; strip--) {
        uint8_t **rows = calloc((size_t)image.height, sizeof *rows);
        int end = min_int((strip + 1) * strip_rows, image.height);
        for (int y = max_int(strip * strip_rows - 1, 0); y < end; y++)
            rows[y] = image.data + image.row_bytes * y;
        assert_true(sink->pack(sink, strip, rows, (int)(next_random(&seed) % WORKERS), &diag));
        free(rows);
    }
    for (int strip = 0; strip < strips; strip++)
        assert_true(sink->write(sink, strip, &diag));
    sink_close(sink);
    fclose(stream);
    return (struct bytes){(uint8_t *)data, size};
}

static void assert_round_trip(const struct sink_header *header, enum compression compression)
{
    struct diag diag = {0};
    struct decoded image = make_image(header);
    cpu_choose("baseline", &diag);
    struct bytes file = encode(header, image, compression);
    for (int level = CPU_AVX2; level < CPU_LEVEL_COUNT; level++) {
        cpu_choose(cpu_level_name(level), &diag);
        if ((int)cpu_level != level)
            break; /* this machine lacks it */
        struct bytes again = encode(header, image, compression);
        assert_true(again.size == file.size && memcmp(again.data, file.data, file.size) == 0);
        free(again.data);
    }
    const char *path = path_of(file.data, file.size);
    struct decoded checked = read_source(codec_open(path, &diag), PIXEL_RGBA8, 16, &diag);
    assert_true(are_same_pixels(checked, read_with_libpng(path, PIXEL_RGBA8)));
    assert_true(are_same_pixels(image, read_with_libpng(path, PIXEL_RGBA8)));
    free(file.data);
}

static void pixels_come_back_and_bytes_never_vary(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {1, 170}, {67, 1}, {33, 170}, {2801, 130}};
    struct palette palette = {.count = 255};
    for (int i = 1; i < 3 * palette.count; i++)
        palette.colors[i / 3][i % 3] = (uint8_t)next_random(&seed);
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        for (int kind = 0; kind < 4; kind++) {
            struct sink_header header = {sizes[size][0], sizes[size][1], kind % 2,
                                         kind / 2 ? &palette : NULL, .workers = WORKERS};
            assert_round_trip(&header, (size + kind) % (COMPRESSION_BEST + 1));
        }
    }
}

static void a_palette_keeps_its_order_and_unused_colours(void **state)
{
    (void)state;
    static const char chunks[] = "\0\0\0\x0cPLTE\xff\0\xff\0\0\0\0\0\xff\0\0\0";
    static const char alphas[] = "\0\0\0\4tRNS\xff\xff\xff\0";
    struct palette palette = {{{255, 0, 255}, {0, 0, 0}, {0, 0, 255}}, .count = 3};
    struct sink_header header = {1, 1, true, &palette, .workers = WORKERS};
    uint8_t blue[4 + ROW_SLACK] = {0, 0, 255, 255};
    struct bytes file = encode(&header, (struct decoded){1, 1, 4, blue, ""}, COMPRESSION_DEFAULT);
    assert_non_null(memmem(file.data, file.size, chunks, sizeof chunks - 1));
    assert_non_null(memmem(file.data, file.size, alphas, sizeof alphas - 1));
    free(file.data);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_left_open_runs_on),
        cmocka_unit_test(pixels_come_back_and_bytes_never_vary),
        cmocka_unit_test(a_palette_keeps_its_order_and_unused_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
