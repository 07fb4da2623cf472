/* The chunks that a frame of an Aseprite file is made of. */
#pragma once

#include "codec/aseprite/sprite.h"

/* Takes little-endian numbers from bytes. Past their end it gives zeros, and remembers that. */
struct cursor {
    const uint8_t *next;
    size_t left;
    bool is_overrun;
};

/* Returns the next `count` bytes as a cursor of their own. */
struct cursor cursor_split(struct cursor *cursor, size_t count);

uint32_t cursor_take(struct cursor *cursor, int bytes);

struct chunk_reader {
    struct sprite *sprite;
    struct timeline *timeline;
    struct diag *diag;
    bool layers_have_opacity;
    int frame;
    bool has_new_palette; /* which the old kinds of chunk then only repeat */
};

/* Passes over a type that changes no picture. */
bool chunk_read(struct chunk_reader *reader, uint32_t type, struct cursor *data);

/* Orders a frame's cels by layer, once all its chunks are read. */
bool chunks_end_frame(struct chunk_reader *reader);
