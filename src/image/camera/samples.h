/* The smooth places of a render, at which its depth and its normals can be compared. */
#pragma once

#include "image/camera/find.h"

/* A short line across the surface, between two pixels. On a plane or a sphere it is exactly at
 * right angles to the mean of the normals at its ends. */
struct chord {
    double slope; /* how fast the distance grows along it, relative to that distance */
    double distance;
    struct vector normal;
};

/* Lengths in the picture are shares of its longer side, from its centre, with y upwards. */
struct surface_sample {
    double x, y;
    struct chord chords[2]; /* rightwards and upwards */
};

struct sample_set {
    struct surface_sample *samples; /* to be freed */
    int count;
    double mean_distance;
    struct vector normal_sum; /* over all that is seen, smooth or not */
};

/* Takes some thousands at most, from an even grid. */
bool samples_take(struct sample_set *set, const struct geometry *geometry, struct diag *diag);

/* Gives every chord the mean of their normals. */
void samples_flatten(struct sample_set *set);
