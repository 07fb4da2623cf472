/* The guides of a .9.png, for a frame that leaves them behind on its way into an atlas. */
#pragma once

#include "image/bitmap.h"
#include "image/landmarks.h"

/* `image` has the guides as its outermost pixels. */
struct landmarks guides_read(const struct bitmap *image);
