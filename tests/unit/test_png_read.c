/* The PNG decoder against libpng. */
#include <glob.h>
#include <setjmp.h>
#include <stdarg.h>

#include "base/cpu.h"
#include "base/path.h"
#include "codec/png/unfilter.h"
#include "png_maker.h"

#include <cmocka.h>

enum { MIXED_FILTERS = FILTER_COUNT, RGBA8 = 3, GRAY4 = 11 };

static uint64_t seed = 7;

/* Small residuals make the ties that Paeth's order of preference decides. */
static struct bytes random_rows(const struct png_animation *animation, int filter)
{
    size_t stride = filtered_row_bytes(animation);
    struct bytes rows = {malloc(stride * animation->height), stride * animation->height};
    uint32_t spread = next_random(&seed) % 2 ? 256 : 5;
    for (size_t i = 0; i < rows.size; i++) {
        uint32_t random = next_random(&seed);
        if (i % stride == 0)
            rows.data[i] =
                (uint8_t)(filter == MIXED_FILTERS ? (int)(random % FILTER_COUNT) : filter);
        else
            rows.data[i] = (uint8_t)(random % spread - 2);
    }
    return rows;
}

/* Frees `stream`. */
static const char *path_of_png(const struct png_animation *animation, struct bytes stream)
{
    struct bytes file = make_png(animation, stream);
    const char *path = path_of(file.data, file.size);
    free(file.data);
    free(stream.data);
    return path;
}

static void assert_equals_libpng(const char *path, int strip_rows)
{
    static const enum pixel_format formats[] = {PIXEL_RGBA8, PIXEL_RGBA16};
    for (int level = CPU_BASELINE; level < CPU_LEVEL_COUNT; level++) {
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            struct diag diag = {0};
            cpu_choose(cpu_level_name(level), &diag);
            if ((int)cpu_level != level)
                continue; /* this machine lacks it */
            struct decoded ours =
                read_source(codec_open(path, &diag), formats[i], strip_rows, &diag);
            if (!are_same_pixels(ours, read_with_libpng(path, formats[i])))
                fail_msg("%s differs with %s: %s", path, cpu_level_name(level), diag.error);
        }
    }
}

static void assert_refused(const char *path, const char *cause)
{
    struct diag diag = {0};
    struct decoded image = read_source(codec_open(path, &diag), PIXEL_RGBA8, 16, &diag);
    bool was_read = image.data;
    free(image.data);
    if (was_read || !strstr(diag.error, path) || !strstr(diag.error, cause))
        fail_msg("%s: wanted \"%s\", got \"%s\"", path, cause, diag.error);
}

static void every_layout_filter_and_width(void **state)
{
    (void)state;
    static const int widths[] = {1, 2, 3, 5, 15, 16, 17, 31, 32, 33, 100};
    for (size_t kind = 0; kind < COUNT_OF(png_kinds); kind++) {
        for (size_t i = 0; i < COUNT_OF(widths); i++) {
            for (int filter = 0; filter <= MIXED_FILTERS; filter++) {
                struct png_animation animation = {
                    .kind = png_kinds[kind],
                    .width = widths[i],
                    .height = 1 + (int)(next_random(&seed) % 40),
                    .chunk_bytes = 1 + next_random(&seed) % 300,
                    .has_trns = next_random(&seed) % 4 == 0,
                };
                struct bytes stream = compressed(random_rows(&animation, filter), filter);
                assert_equals_libpng(path_of_png(&animation, stream),
                                     1 + (int)(next_random(&seed) % 40));
            }
        }
    }
}

static void long_streams_in_chunks_of_any_size(void **state)
{
    (void)state;
    static const size_t sizes[] = {97, 8192, 128 << 10, 1 << 30};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        struct png_animation animation = {.kind = png_kinds[RGBA8], 701, 333, sizes[i]};
        struct bytes stream = compressed(random_rows(&animation, MIXED_FILTERS), (int)i % 2);
        assert_equals_libpng(path_of_png(&animation, stream), 32);
    }
}

static void gray16_is_the_luminance(void **state)
{
    (void)state;
    static const struct {
        int kind;
        uint8_t row[9];
        uint16_t luminance;
    } cases[] = {
        {0, {0, 0x80}, 0x8080},
        {1, {0, 0x80, 0}, 0x8080},
        {2, {0, 255, 0, 0}, 19595},
        {3, {0, 0, 255, 0, 9}, 38469},
        {5, {0, 0x80, 0x64}, 32868},
        {7, {0, 0x80, 0x64, 0x80, 0x64, 0x80, 0x64}, 32868},
        {8, {0, 0, 0, 0, 0, 255, 255, 0, 0}, 7471},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct png_animation animation = {.kind = png_kinds[cases[i].kind], 1, 1, 100};
        struct bytes row = random_rows(&animation, FILTER_NONE);
        memcpy(row.data, cases[i].row, row.size);
        struct diag diag = {0};
        const char *path = path_of_png(&animation, compressed(row, 1));
        struct decoded image = read_source(codec_open(path, &diag), PIXEL_GRAY16, 1, &diag);
        assert_memory_equal(image.data, &cases[i].luminance, 2);
        free(image.data);
    }
}

/* The fast path and libpng's have to agree on what is whole. */
static const int both_paths[] = {RGBA8, GRAY4};

static void only_the_end_chunk_may_be_missing(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(both_paths); i++) {
        struct png_animation animation = {.kind = png_kinds[both_paths[i]], 9, 5, 20};
        struct bytes stream = compressed(random_rows(&animation, MIXED_FILTERS), 6);
        struct bytes file = make_png(&animation, stream);
        size_t whole = file.size - CHUNK_HEAD_BYTES - CHUNK_TAIL_BYTES;
        for (size_t size = 8; size < whole; size++)
            assert_refused(path_of(file.data, size), "truncated");
        for (size_t size = whole; size <= file.size; size++)
            assert_equals_libpng(path_of(file.data, size), 16);
        for (size_t at = 0; at < whole; at++) {
            file.data[at] ^= 4;
            assert_refused(path_of(file.data, file.size), "");
            file.data[at] ^= 4;
        }
        free(file.data);
        free(stream.data);
    }
}

static void faults_behind_right_crcs(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(both_paths); i++) {
        struct png_animation animation = {.kind = png_kinds[both_paths[i]], 9, 20, 9999};
        struct bytes stream = compressed(random_rows(&animation, MIXED_FILTERS), 6);
        stream.data[stream.size - 1] ^= 1;
        assert_refused(path_of_png(&animation, stream), "corrupt PNG");

        stream = compressed(random_rows(&animation, MIXED_FILTERS), 6);
        stream.size -= 2;
        assert_refused(path_of_png(&animation, stream), "enough image data");

        struct bytes rows = random_rows(&animation, MIXED_FILTERS);
        rows.data[rows.size - filtered_row_bytes(&animation)] = FILTER_COUNT;
        assert_refused(path_of_png(&animation, compressed(rows, 6)), "filter");

        rows = random_rows(&animation, MIXED_FILTERS);
        rows.size--;
        assert_refused(path_of_png(&animation, compressed(rows, 6)), "enough image data");
    }
}

static void surplus_rows_are_ignored(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(both_paths); i++) {
        struct png_animation animation = {.kind = png_kinds[both_paths[i]], 99, 99, 9999};
        struct bytes stream = compressed(random_rows(&animation, MIXED_FILTERS), 6);
        animation.height = 3;
        assert_equals_libpng(path_of_png(&animation, stream), 16);
    }
}

static void pngsuite(void **state)
{
    (void)state;
    if (!getenv("CELBAKE_REAL"))
        skip();
    char pattern[4096];
    snprintf(pattern, sizeof pattern, "%s/pngsuite/*.png", getenv("CELBAKE_REAL"));
    glob_t files;
    assert_int_equal(glob(pattern, 0, NULL, &files), 0);
    size_t refused = 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        bool is_broken = path_name(files.gl_pathv[i])[0] == 'x';
        refused += is_broken;
        if (is_broken)
            assert_refused(files.gl_pathv[i], "PNG");
        else
            assert_equals_libpng(files.gl_pathv[i], 16);
    }
    assert_int_equal(refused, 14);
    assert_int_equal(files.gl_pathc - refused, 161);
    globfree(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layout_filter_and_width),
        cmocka_unit_test(long_streams_in_chunks_of_any_size),
        cmocka_unit_test(gray16_is_the_luminance),
        cmocka_unit_test(only_the_end_chunk_may_be_missing),
        cmocka_unit_test(faults_behind_right_crcs),
        cmocka_unit_test(surplus_rows_are_ignored),
        cmocka_unit_test(pngsuite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
