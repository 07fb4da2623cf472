/* A PNG's chunks. */
#pragma once

#include <stdio.h>

#include "codec/byte_buffer.h"
#include "image/sink.h"

/* The length and the type before a chunk's data, and the CRC after it. */
enum { CHUNK_HEAD_BYTES = 8, CHUNK_TAIL_BYTES = 4 };

enum { PNG_SIGNATURE_BYTES = 8, IHDR_BYTES = 13, PHYS_BYTES = 9, GRAB_BYTES = 8 };
enum { ACTL_BYTES = 8, FCTL_BYTES = 26, SEQUENCE_BYTES = 4 }; /* of an APNG */

struct png_chunk_head {
    char type[5];
    uint32_t size;
};

/* Takes the head of the next chunk. Its type is "" where the image has ended without an IEND. */
bool png_chunk_read_head(struct byte_input *input, struct png_chunk_head *head, struct diag *diag);

/* A whole number, if that is what the pixels a metre were rounded from. */
double png_dpi_of(uint32_t per_metre);

void store_big_endian(uint8_t bytes[4], uint32_t number);

/* Puts the head and the tail around the `size` bytes at chunk + CHUNK_HEAD_BYTES. Returns the size
 * of the whole. */
size_t png_chunk_seal(uint8_t *chunk, const char *type, size_t size);

bool png_chunk_add(struct byte_buffer *out, const char *type, const void *data, size_t size,
                   struct diag *diag);

/* Writes all that comes before the pixel data. The caller checks the stream for errors. */
bool png_chunk_write_preamble(FILE *stream, const struct sink_header *header, struct diag *diag);

void png_chunk_write_end(FILE *stream);
