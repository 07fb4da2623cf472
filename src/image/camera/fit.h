/* Fitting a pinhole or orthographic camera to samples of a surface. */
#pragma once

#include "image/camera/samples.h"

struct fit {
    struct rotation rotation;
    bool is_orthographic;
    double zoom;     /* as in struct camera */
    double shift[2]; /* where the lens's axis meets the picture */
    bool keeps_rotation, keeps_zoom, keeps_shift[2];

    double scatter; /* the typical sine by which a chord misses its right angle */
    double cost;    /* about the share of chords that miss it plainly */
};

/* Finds a rough rotation and zoom from no start at all. */
void fit_search(struct fit *fit, const struct sample_set *set);

/* Makes a rough fit exact, on at most so many of the samples. */
void fit_refine(struct fit *fit, const struct sample_set *set, int most_samples);

/* How much the normals vary in ways that the depth confirms: 0 for a plane, bumpy or not, and at
 * most 1. */
double fit_variety(const struct fit *fit, const struct sample_set *set);

/* Passes that no real lens explains drive a fit towards an endlessly wide or long one. */
bool fit_has_absurd_lens(const struct fit *fit, const struct sample_set *set);

/* The rotation of a level camera that a surface with this normal faces. */
struct rotation rotation_facing(struct vector normal);
