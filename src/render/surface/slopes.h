/* The slopes of a height field, which follow it however steep it gets, but not across a gap. */
#pragma once

#include "render/tiling/tile.h"

/* Pixels of height from one pixel to the next, past which a sudden step is a gap. */
#define CLIFF 4.f

/* How far around a rectangle heights are needed: with a finite cliff, and without. */
enum { SLOPES_HALO = 4, GAPLESS_SLOPES_HALO = 1 };

struct heights {
    struct rect rect;
    const float *values, *visible;
    float scale; /* from values to pixels */
    float cliff; /* or INFINITY */
};

/* Adds x and y of normals whose z is 1. */
void slopes_add(struct scratch *scratch, struct heights heights, struct rect rect, float *x,
                float *y);
