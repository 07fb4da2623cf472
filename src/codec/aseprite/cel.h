/* Decodes a cel, and lays it on a canvas. */
#pragma once

#include "codec/aseprite/sprite.h"

/* A frame's worth of RGBA8 pixels. */
struct canvas {
    uint32_t *pixels;
    size_t stride; /* in pixels */
};

/* Starts as {sprite}, and keeps what serves from one cel to the next. */
struct cel_decoder {
    const struct sprite *sprite;
    struct libdeflate_decompressor *inflater;
    struct byte_buffer inflated;
    struct byte_buffer *tiles; /* by tileset, once it is used */
    uint32_t *row;
};

bool cel_draw(struct cel_decoder *decoder, const struct cel *cel,
              const struct sprite_palette *palette, struct canvas canvas, struct diag *diag);

/* The pixels that cel_draw() would decode or draw, whichever are more. */
int64_t cel_cost(const struct sprite *sprite, const struct cel *cel);

void cel_decoder_free(struct cel_decoder *decoder);
