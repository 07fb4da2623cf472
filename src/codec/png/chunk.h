/* Writing a PNG's chunks. */
#pragma once

#include <stdio.h>

#include "image/sink.h"

/* The length and the type before a chunk's data, and the CRC after it. */
enum { CHUNK_HEAD_BYTES = 8, CHUNK_TAIL_BYTES = 4 };

enum { PHYS_BYTES = 9, GRAB_BYTES = 8 };

/* A whole number, if that is what the pixels a metre were rounded from. */
double png_dpi_of(uint32_t per_metre);

void store_big_endian(uint8_t bytes[4], uint32_t number);

/* Puts the head and the tail around the `size` bytes at chunk + CHUNK_HEAD_BYTES. Returns the size
 * of the whole. */
size_t png_chunk_seal(uint8_t *chunk, const char *type, size_t size);

/* Writes all that comes before the pixel data. The caller checks the stream for errors. */
bool png_chunk_write_preamble(FILE *stream, const struct sink_header *header, struct diag *diag);

void png_chunk_write_end(FILE *stream);
