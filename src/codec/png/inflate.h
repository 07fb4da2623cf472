/* A PNG's IDAT chunks as one stream of inflated bytes, with every checksum checked. */
#pragma once

#include "codec/input.h"

struct png_inflater;

/* `input` stands at the data of the first IDAT chunk, which has `chunk_bytes`. To be freed. */
struct png_inflater *png_inflater_new(struct byte_input *input, uint32_t chunk_bytes,
                                      struct diag *diag);

bool png_inflater_read(struct png_inflater *inflater, uint8_t *bytes, size_t count,
                       struct diag *diag);

/* Checks the end of the stream, once the image has all of its bytes. */
bool png_inflater_finish(struct png_inflater *inflater, struct diag *diag);
