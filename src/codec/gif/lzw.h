/* GIF's variant of LZW compression. */
#pragma once

#include "codec/byte_buffer.h"

/* Adds a frame's pixel data: the code size, and the codes in blocks. There is at least one index,
 * and each fits in `index_bits`. */
bool lzw_compress(struct byte_buffer *out, const uint8_t *indices, size_t count, int index_bits,
                  struct diag *diag);
