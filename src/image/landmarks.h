/* What an atlas marks in a frame for the engine: its pivot, and the borders of a nine-patch. */
#pragma once

#include "base/common.h"

/* Pixels inwards from the two sides of each axis: left and right, then top and bottom. */
struct insets {
    bool is_set;
    int sides[2][2];
};

/* Measured in the upright, untrimmed frame. Starts as {0}. */
struct landmarks {
    bool has_pivot;
    float pivot[2];        /* from the top left corner */
    struct insets borders; /* which do not stretch; both are 0 along a three-slice's fixed axis */
    struct insets content; /* where a label goes; -1 for the same as the border */
};

void landmarks_scale(struct landmarks *landmarks, double factor);

/* For a frame that grows by this much on each side. A three-slice stays one. */
void landmarks_pad(struct landmarks *landmarks, int x, int y);
