/* Whatever frames are written as an animation come back, with their durations. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "codec_support.h"

static const enum image_format animated[] = {IMAGE_GIF, IMAGE_APNG, IMAGE_WEBP};
static uint64_t seed = 1;

static int below(int limit)
{
    return (int)(next_random(&seed) % (uint32_t)limit);
}

/* Each frame is the last with a few blocks drawn on it: of noise, of one colour, or clear. */
static struct reel make_reel(int width, int height, int count, int colors, bool has_clear)
{
    struct diag diag = {0};
    struct reel reel = {calloc(count, sizeof *reel.bitmaps), .bitmap_count = count};
    for (int i = 0; i < count; i++) {
        bitmap_allocate(&reel.bitmaps[i], width, height, &diag);
        uint32_t *pixels = (uint32_t *)reel.bitmaps[i].pixels;
        for (int at = 0; at < width * height; at++)
            pixels[at] = i > 0 ? ((uint32_t *)reel.bitmaps[i - 1].pixels)[at]
                               : 0xff000000 | (uint32_t)(at % colors) * 0x010305;
        for (int block = below(3); block > 0; block--) {
            int kind = below(2 + has_clear), color = below(colors);
            int left = below(width), top = below(height);
            int wide = 1 + below(width - left), high = 1 + below(height - top);
            for (int at = 0; at < wide * high; at++)
                pixels[(top + at / wide) * width + left + at % wide] =
                    kind == 2 ? 0
                              : 0xff000000 | (uint32_t)(kind ? color : below(colors)) * 0x010305;
        }
        timeline_add_frame(&reel.timeline, (struct listed_frame){.index = i, .milliseconds = 33},
                           &diag);
    }
    return reel;
}

static struct bytes encode(enum image_format format, const struct reel *reel, int plays,
                           int threads)
{
    struct diag diag = {0};
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    struct encode_params params = {.format = format, .lossless = true};
    assert_true(format_written_as(format)->write_animation(
        stream, "out", reel, plays, &params, &(struct sink_header){.workers = threads}, &diag));
    fclose(stream);
    return (struct bytes){(uint8_t *)data, size};
}

static void assert_same_frames(struct document *document, const struct reel *reel)
{
    struct diag diag = {0};
    struct bitmap sheet;
    assert_true(bitmap_read(&sheet, document->maps[MAP_ALBEDO].source, &diag));
    assert_int_equal(document->layout.frame_count, reel->bitmap_count);
    for (int i = 0; i < reel->bitmap_count; i++) {
        struct rect cell = document->layout.frames[i].source;
        for (int y = 0; y < cell.height; y++)
            assert_memory_equal(bitmap_at(&sheet, cell.x, cell.y + y),
                                bitmap_at(&reel->bitmaps[i], 0, y), 4 * (size_t)cell.width);
    }
    free(sheet.pixels);
}

/* A GIF counts in hundredths of a second, and each frame ends as near to its time as can be. */
static void assert_same_times(const struct timeline *timeline, int tolerance)
{
    for (int i = 0, end = 0; i < timeline->frame_count; i++) {
        end += timeline->frames[i].milliseconds;
        assert_true(abs(end - 33 * (i + 1)) <= tolerance);
    }
}

static void assert_round_trip(enum image_format format, const struct reel *reel, int plays)
{
    struct diag diag = {0};
    struct bytes file = encode(format, reel, plays, 1), again = encode(format, reel, plays, 3);
    assert_true(file.size == again.size && memcmp(file.data, again.data, file.size) == 0);
    const char *path = path_of(file.data, file.size);
    struct document document;
    assert_true(codec_file_is_ours(path));
    assert_true(codec_open_document(&document, path, &(struct read_request){0}, &diag));
    assert_int_equal(document.timeline.plays, plays);
    assert_same_times(&document.timeline, format == IMAGE_GIF ? 5 : 0);
    assert_same_frames(&document, reel);
    document_close(&document);
    free(file.data);
    free(again.data);
}

static void test_small_animations(void **state)
{
    (void)state;
    for (int trial = 0; trial < 60; trial++) {
        int colors = trial % 3 ? 1 + below(8) : 255;
        struct reel reel = make_reel(1 + below(30), 1 + below(20), 2 + below(9), colors, trial % 2);
        for (size_t i = 0; i < COUNT_OF(animated); i++)
            assert_round_trip(animated[i], &reel, trial % 4);
        reel_free(&reel);
    }
}

/* These fill LZW's dictionary many times, and have several of a PNG's strips. */
static void test_large_frames_of_256_colors(void **state)
{
    (void)state;
    struct reel reel = make_reel(500, 400, 4, 256, false);
    for (size_t i = 0; i < COUNT_OF(animated); i++)
        assert_round_trip(animated[i], &reel, 0);
    reel_free(&reel);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_small_animations),
        cmocka_unit_test(test_large_frames_of_256_colors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
