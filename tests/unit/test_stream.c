/* Images end to end on standard input, and the mark on those that we write. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "codec_support.h"

enum { SIDE = 3 };

static int feeder;

/* A read that would wait for bytes that are not sent yet ends the test by the alarm. */
static int open_pipe(void **state)
{
    (void)state;
    int ends[2];
    alarm(20);
    if (pipe(ends) != 0 || dup2(ends[0], STDIN_FILENO) < 0)
        return -1;
    feeder = ends[1];
    return close(ends[0]);
}

static struct bytes encoded(enum image_format format, uint8_t shade)
{
    struct diag diag = {0};
    uint8_t row[4 * SIDE + ROW_SLACK], *rows[SIDE] = {row, row, row};
    for (int i = 0; i < 4 * SIDE; i++)
        row[i] = i % 4 == 3 ? UINT8_MAX : shade;
    char *data;
    size_t size;
    FILE *stream = open_memstream(&data, &size);
    struct encode_params params = {.format = format, .quality = 100, .lossless = true};
    struct sink_header header = {.width = SIDE, .height = SIDE, .workers = 1};
    struct row_sink *sink = codec_create(stream, "out", &params, &diag);
    assert_true(sink->begin(sink, &header, &diag) && sink->pack(sink, 0, rows, 0, &diag) &&
                sink->write(sink, 0, &diag));
    sink_close(sink);
    fclose(stream);
    return (struct bytes){(uint8_t *)data, size};
}

static void feed(const void *data, size_t size)
{
    assert_int_equal(write(feeder, data, size), size);
}

static void feed_image(enum image_format format, uint8_t shade)
{
    struct bytes file = encoded(format, shade);
    feed(file.data, file.size);
    free(file.data);
}

static void expect_image(uint8_t shade)
{
    struct diag diag = {0};
    bool more = false;
    assert_true(codec_stream_has_more(&more, &diag) && more);
    struct decoded image = read_source(codec_open("-", &diag), PIXEL_RGBA8, SIDE, &diag);
    assert_string_equal(diag.error, "");
    assert_true(image.data && memcmp(image.data, &shade, 1) == 0);
    free(image.data);
}

static void expect_end(int notes)
{
    struct diag diag = {0};
    bool more;
    close(feeder);
    assert_true(codec_stream_has_more(&more, &diag) && !more);
    assert_int_equal(diag.note_count, notes);
}

static void test_no_reader_waits_for_the_next_image(void **state)
{
    (void)state;
    for (int format = IMAGE_PNG; format < IMAGE_FORMAT_COUNT; format++) {
        feed_image(format, (uint8_t)(10 * format));
        expect_image((uint8_t)(10 * format));
    }
    expect_end(0);
}

static void test_no_reader_takes_from_the_next_image(void **state)
{
    (void)state;
    for (int format = IMAGE_PNG; format < IMAGE_FORMAT_COUNT; format++) {
        feed_image(format, 10);
        feed_image(format, 20);
        feed("\0\0\n", 3);
    }
    for (int format = IMAGE_PNG; format < IMAGE_FORMAT_COUNT; format++) {
        expect_image(10);
        expect_image(20);
    }
    expect_end(0);
}

static void test_junk_ends_the_stream(void **state)
{
    (void)state;
    feed_image(IMAGE_JPEG, 10);
    feed("motion photo", 12);
    feed_image(IMAGE_JPEG, 20);
    expect_image(10);
    expect_end(1);
}

/* Feeds a JPEG whose MPF index lists a second picture of `size` bytes, `gap` bytes after it. */
static void feed_first_of_two(uint32_t gap, uint32_t size)
{
    uint8_t head[68] = "\xff\xd8\xff\xe2\0\x40MPF\0II*\0\x08\0\0\0\1\0\2\xb0\7\0\x20\0\0\0\x1a";
    struct bytes file = encoded(IMAGE_JPEG, 10);
    uint32_t entry[] = {size, (uint32_t)(sizeof head + file.size - 2 - 10) + gap};
    memcpy(head + 56, entry, sizeof entry);
    feed(head, sizeof head);
    feed(file.data + 2, file.size - 2);
    free(file.data);
}

static void test_further_pictures_are_no_frames(void **state)
{
    (void)state;
    struct bytes second = encoded(IMAGE_JPEG, 20);
    feed_first_of_two(3, (uint32_t)second.size);
    feed("gap", 3);
    feed(second.data, second.size);
    feed_first_of_two(500, (uint32_t)second.size); /* an editor has stripped its second */
    feed_image(IMAGE_JPEG, 30);
    expect_image(10);
    expect_image(10);
    expect_image(30);
    expect_end(0);
    free(second.data);
}

static void test_our_files_are_known(void **state)
{
    (void)state;
    for (int format = IMAGE_PNG; format < IMAGE_FORMAT_COUNT; format++) {
        struct bytes file = encoded(format, 10);
        assert_true(codec_file_is_ours(path_of(file.data, file.size)));
        *(char *)memmem(file.data, file.size, "celbake", 7) = 'C';
        assert_false(codec_file_is_ours(path_of(file.data, file.size)));
        free(file.data);
    }
    assert_false(codec_file_is_ours(path_of("", 0)));
    assert_false(codec_file_is_ours("."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(test_no_reader_waits_for_the_next_image, open_pipe),
        cmocka_unit_test_setup(test_no_reader_takes_from_the_next_image, open_pipe),
        cmocka_unit_test_setup(test_junk_ends_the_stream, open_pipe),
        cmocka_unit_test_setup(test_further_pictures_are_no_frames, open_pipe),
        cmocka_unit_test(test_our_files_are_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
