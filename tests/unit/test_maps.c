/* Resampling a map. */
#include <setjmp.h>
#include <stdarg.h>

#include "codec_support.h"
#include "image/resample.h"

#include <cmocka.h>

struct array_source {
    struct row_source source;
    const uint8_t *next;
    int rows_read;
};

static bool read_array(struct row_source *source, uint8_t *const *rows, int count,
                       struct diag *diag)
{
    (void)diag;
    struct array_source *array = (struct array_source *)source;
    size_t row_bytes = source->width * pixel_bytes(source->format);
    for (int i = 0; i < count; i++, array->next += row_bytes)
        memcpy(rows[i], array->next, row_bytes);
    array->rows_read += count;
    return true;
}

static void close_array(struct row_source *source)
{
    assert_int_equal(((struct array_source *)source)->rows_read, source->height);
}

struct resampling {
    enum resample_kind kind;
    enum pixel_format format;
    int from[2], to[2];
};

static void assert_resampled(struct resampling how, const void *pixels, const void *expected)
{
    struct diag diag = {0};
    struct array_source map = {
        .source = {.width = how.from[0],
                   .height = how.from[1],
                   .format = how.format,
                   .read = read_array,
                   .close = close_array},
        .next = pixels,
    };
    struct row_source *source = resample_open(&map.source, how.to[0], how.to[1], how.kind, &diag);
    struct decoded image = read_source(source, how.format, 3, &diag);
    assert_memory_equal(image.data, expected, image.row_bytes * image.height);
    free(image.data);
}

static void enlarging_is_bilinear(void **state)
{
    (void)state;
    assert_resampled(
        (struct resampling){RESAMPLE_SMOOTH, PIXEL_GRAY16, {2, 2}, {4, 4}},
        (uint16_t[]){0, 4, 400, 404},
        (uint16_t[]){0, 1, 3, 4, 100, 101, 103, 104, 300, 301, 303, 304, 400, 401, 403, 404});
}

static void shrinking_passes_over_no_pixel(void **state)
{
    (void)state;
    uint16_t spike[16] = {[7] = 3200}, spread[] = {0, 500, 300, 0};
    assert_resampled((struct resampling){RESAMPLE_SMOOTH, PIXEL_GRAY16, {16, 1}, {4, 1}}, spike,
                     spread);
    assert_resampled((struct resampling){RESAMPLE_SMOOTH, PIXEL_GRAY16, {1, 16}, {1, 4}}, spike,
                     spread);
}

static void a_flat_map_stays_flat_at_any_size(void **state)
{
    (void)state;
    static const int sides[] = {1, 2, 3, 7, 40, 97};
    static uint16_t flat[97 * 97 * 4];
    for (size_t i = 0; i < COUNT_OF(flat); i++)
        flat[i] = i % 4 < 2 ? 32768 : UINT16_MAX;
    for (size_t i = 0; i < COUNT_OF(sides) * COUNT_OF(sides); i++) {
        int from = sides[i / COUNT_OF(sides)], to = sides[i % COUNT_OF(sides)];
        for (int kind = RESAMPLE_SMOOTH; kind <= RESAMPLE_NEAREST; kind++)
            assert_resampled((struct resampling){kind, PIXEL_RGBA16, {from, from}, {to, to}}, flat,
                             flat);
    }
}

static void hidden_and_black_pixels_have_no_say(void **state)
{
    (void)state;
    struct resampling how = {RESAMPLE_SMOOTH, PIXEL_RGBA8, {2, 1}, {1, 1}};
    uint8_t beside_black[] = {200, 100, 50, 255, 0, 0, 0, 255};
    assert_resampled(how, (uint8_t[]){200, 100, 50, 255, 0, 255, 0, 0},
                     (uint8_t[]){200, 100, 50, 128});
    assert_resampled(how, (uint8_t[]){200, 100, 50, 0, 0, 255, 0, 0}, (uint8_t[]){0, 0, 0, 0});
    assert_resampled(how, beside_black, (uint8_t[]){100, 50, 25, 255});
    how.kind = RESAMPLE_NORMALS;
    assert_resampled(how, beside_black, (uint8_t[]){200, 100, 50, 128});
}

static void labels_never_blend(void **state)
{
    (void)state;
    uint16_t labels[] = {10, 20, 30, 40, 50, 60};
    assert_resampled((struct resampling){RESAMPLE_NEAREST, PIXEL_GRAY16, {2, 1}, {4, 1}}, labels,
                     (uint16_t[]){10, 10, 20, 20});
    assert_resampled((struct resampling){RESAMPLE_NEAREST, PIXEL_GRAY16, {1, 6}, {1, 2}}, labels,
                     (uint16_t[]){20, 50});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enlarging_is_bilinear),
        cmocka_unit_test(shrinking_passes_over_no_pixel),
        cmocka_unit_test(a_flat_map_stays_flat_at_any_size),
        cmocka_unit_test(hidden_and_black_pixels_have_no_say),
        cmocka_unit_test(labels_never_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
