/* A small image that is held whole, such as a ramp or a pattern. */
#pragma once

#include "image/source.h"

struct picture {
    int width, height;
    uint8_t (*pixels)[4]; /* RGBA8, row after row, to be freed; NULL for no picture */
};

/* Reads all of a source, and leaves it open. */
bool picture_read(struct picture *picture, struct row_source *source, struct diag *diag);
