/* The fast path through a PNG's pixel data: whole bytes to a sample, and not interlaced. */
#pragma once

#include "codec/decoder.h"

struct png_layout {
    int width, height;
    int channels, sample_bytes;
    bool is_indexed;
    uint8_t palette[256][4];
};

struct png_rows;

/* The format that png_rows_read() yields. */
enum pixel_format png_rows_format(const struct png_layout *layout);

/* `input` stands at the data of the first IDAT chunk, which has `chunk_bytes`. It and `layout` must
 * outlive the result. */
struct png_rows *png_rows_new(const struct png_layout *layout, struct byte_input *input,
                              uint32_t chunk_bytes, struct diag *diag);

/* Decodes up to DECODE_ROWS rows. The last row's call checks the end of the data. */
bool png_rows_read(struct png_rows *self, uint8_t *const *rows, int count, struct diag *diag);

/* Accepts NULL. */
void png_rows_free(struct png_rows *self);
