/* For the codecs' unit tests and fuzzers: files in memory, and libpng's reading of a PNG. */
#pragma once

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "codec/codec.h"

struct bytes {
    uint8_t *data;
    size_t size;
};

/* Pixels of any format, row after row. `data` is NULL for a file that was refused. */
struct decoded {
    int width, height;
    size_t row_bytes;
    uint8_t *data;
    char libpng_error[64];
};

/* The path of a file with these bytes, until the next call. */
static inline const char *path_of(const void *data, size_t size)
{
    static int descriptor = -1;
    static char path[32];
    if (descriptor < 0)
        descriptor = memfd_create("image", 0);
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, size, 0) != (ssize_t)size)
        abort();
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Repeatable on every machine. */
static inline uint32_t next_random(uint64_t *state)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*state >> 32);
}

/* Reads in bands of `strip_rows`, and closes the source. Each row is an allocation of its own, so
 * that a sanitizer sees a write past its slack. */
static inline struct decoded read_source(struct row_source *source, enum pixel_format format,
                                         int strip_rows, struct diag *diag)
{
    if (!source)
        return (struct decoded){0};
    struct decoded image = {source->width, source->height, source->width * pixel_bytes(format),
                            NULL, ""};
    image.data = malloc(image.row_bytes * image.height);
    uint8_t **rows = calloc((size_t)strip_rows, sizeof *rows);
    for (int i = 0; i < strip_rows; i++)
        rows[i] = malloc(image.row_bytes + ROW_SLACK);
    source->format = format;
    bool ok = true;
    for (int y = 0; ok && y < image.height; y++) {
        if (y % strip_rows == 0)
            ok = source->read(source, rows, min_int(strip_rows, image.height - y), diag);
        memcpy(image.data + image.row_bytes * y, rows[y % strip_rows], image.row_bytes);
    }
    for (int i = 0; i < strip_rows; i++)
        free(rows[i]);
    free(rows);
    source_close(source);
    if (ok)
        return image;
    free(image.data);
    return (struct decoded){0};
}

/* For fuzzers: aborts if a file is refused without a message. A large image is only opened. */
static inline void read_or_refuse(const uint8_t *data, size_t size, int most_pixels)
{
    struct diag diag = {0};
    struct row_source *source = codec_open_bytes((const char *)data, size, "fuzz", &diag);
    if (source && source->width * source->height > most_pixels) {
        source_close(source);
        return;
    }
    struct decoded image = read_source(source, size % 2 ? PIXEL_RGBA8 : PIXEL_RGBA16, 7, &diag);
    if (!image.data && !diag_failed(&diag))
        abort();
    free(image.data);
}

static inline void reference_error(png_structp png, const char *message)
{
    struct decoded *image = png_get_error_ptr(png);
    snprintf(image->libpng_error, sizeof image->libpng_error, "%s", message);
    png_longjmp(png, 1);
}

static inline void reference_warning(png_structp png, const char *message)
{
    (void)png, (void)message;
}

static inline void reference_rows(png_structp png, png_infop info, enum pixel_format format,
                                  struct decoded *image)
{
    png_set_option(png, PNG_MAXIMUM_INFLATE_WINDOW, PNG_OPTION_ON);
    png_read_info(png, info);
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    (format == PIXEL_RGBA16 ? png_set_expand_16 : png_set_scale_16)(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    image->width = (int)png_get_image_width(png, info);
    image->height = (int)png_get_image_height(png, info);
    image->row_bytes = png_get_rowbytes(png, info);
    image->data = calloc((size_t)image->height, image->row_bytes);
    for (int i = 0; i < passes * image->height; i++)
        png_read_row(png, image->data + image->row_bytes * (i % image->height), NULL);
    for (size_t i = 0; format == PIXEL_RGBA16 && i < image->row_bytes * image->height; i += 2)
        memcpy(image->data + i, &(uint16_t){png_get_uint_16(image->data + i)}, 2);
}

static inline bool reference_guarded(png_structp png, png_infop info, enum pixel_format format,
                                     struct decoded *image)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    reference_rows(png, info, format, image);
    return true;
}

/* What libpng alone makes of a file, as PIXEL_RGBA8 or PIXEL_RGBA16. */
static inline struct decoded read_with_libpng(const char *path, enum pixel_format format)
{
    struct decoded image = {0};
    FILE *stream = fopen(path, "rb");
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &image, reference_error, reference_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    if (!reference_guarded(png, info, format, &image)) {
        free(image.data);
        image.data = NULL;
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(stream);
    return image;
}

/* Frees both. */
static inline bool are_same_pixels(struct decoded a, struct decoded b)
{
    bool same = a.data && b.data && a.row_bytes == b.row_bytes && a.height == b.height &&
                memcmp(a.data, b.data, a.row_bytes * a.height) == 0;
    free(a.data);
    free(b.data);
    return same;
}
