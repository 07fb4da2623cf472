/* The decoded passes of an EXR, which the sources of all its maps share. */
#pragma once

#include "codec/exr/channel.h"
#include "codec/exr/layers.h"
#include "codec/exr/primaries.h"
#include "image/camera/rotation.h"

enum { MOST_DECODED = 3 * PASS_COUNT + 1 };

struct exr_passes {
    int users; /* it is freed with the last */
    char *name;
    int width, height;

    struct exr_channel channels[MOST_DECODED];
    int channel_count;
    /* NULL for a pass that is not there. One of greys has the same channel three times. */
    const struct exr_channel *values[PASS_COUNT][3];
    const struct exr_channel *alpha; /* or NULL */

    struct primaries primaries;
    bool normals_are_encoded; /* from 0 to 1, as in a PNG */
    float *distances;         /* or NULL */
    float *occlusion;         /* or NULL, if there are no distances to go with it */
    float *material_numbers;  /* or NULL, if the material pass is one of colours */
    struct material_name *materials;
    struct string_list material_names;
    struct scene scene;
};

/* Decodes the passes that these maps are made from. The caller is the first user. */
struct exr_passes *exr_passes_decode(const struct exr_file *file, const struct exr_layers *layers,
                                     map_set maps, int threads, struct diag *diag);

/* Accepts NULL. */
void exr_passes_release(struct exr_passes *passes);

static inline bool exr_has_pass(const struct exr_passes *passes, enum exr_pass pass)
{
    return passes->values[pass][0] != NULL;
}

static inline size_t exr_pixel_count(const struct exr_passes *passes)
{
    return (size_t)passes->width * (size_t)passes->height;
}

struct vector exr_pass_at(const struct exr_passes *passes, enum exr_pass pass, int x, int y);

/* Lets go of the channels of a pass that has been turned into something else. */
void exr_pass_drop(struct exr_passes *passes, enum exr_pass pass);
