/* The frames of an animated PNG, which libpng does not know. */
#pragma once

#include "codec/decoder.h"
#include "codec/png/chunk.h"

/* What an APNG has before its pixel data. Starts as {0}. */
struct apng_header {
    struct byte_buffer layout; /* the signature, IHDR, PLTE and tRNS, as they stand */
    uint32_t frame_count;      /* 0 in a plain PNG */
    bool has_first_frame;      /* else IDAT is only a picture for viewers that cannot animate */
    uint8_t first_control[FCTL_BYTES];
};

/* Gives all frames to the decoder's composer. The input stands at the data of the first IDAT chunk,
 * which has `chunk_bytes`. */
bool apng_read_frames(struct decoder *decoder, const struct apng_header *header,
                      uint32_t chunk_bytes, struct diag *diag);
