/* What the sources of all formats share. Each format's struct starts with a decoder. */
#pragma once

#include "codec/animation/compose.h"
#include "codec/color_tags.h"
#include "codec/exif.h"
#include "image/source.h"
#include "image/window.h"

enum { DECODE_ROWS = 16 };

struct decoder;

struct decoder_type {
    size_t size; /* of the format's struct, which starts as zeros */

    /* Describes the image in `source`, as it is stored, and sets `tags`, `exif` and
     * `decoded_format`.
     * Or it gives all frames to `composer`, and decode() is never called. */
    bool (*read_header)(struct decoder *decoder, struct diag *diag);

    /* Yields up to DECODE_ROWS rows, from `next_row` on. */
    bool (*decode)(struct decoder *decoder, uint8_t *const *rows, int count, struct diag *diag);

    /* Frees what the other two made, however far they got. May be NULL. */
    void (*release)(struct decoder *decoder);
};

struct decoder {
    struct row_source source;
    const struct decoder_type *type;
    struct byte_input *input;
    struct color_tags tags;
    struct exif exif;
    struct composer composer;
    enum pixel_format decoded_format;
    int next_row;
    struct row_window unconverted;
};

/* Does what a format's read() must. */
bool decoder_open(struct document *document, const struct decoder_type *type,
                  struct byte_input *input, struct diag *diag);
