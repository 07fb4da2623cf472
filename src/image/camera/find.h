/* Finding a render's camera from its own passes. */
#pragma once

#include "base/diag.h"
#include "image/camera/rotation.h"
#include "image/scene.h"

/* A depth pass, and the pass of normals in the world's axes that goes with it. */
struct geometry {
    int width, height;
    const float *distances; /* as in struct scene */
    /* Shorter than 1 where a pixel is only partly covered. */
    struct vector (*normal_at)(const void *context, int x, int y);
    const void *context;
};

enum camera_verdict {
    CAMERA_FITS,
    CAMERA_IS_A_GUESS, /* one flat surface fits many cameras, and a panorama none well */
    CAMERA_MISFITS,    /* the passes do not agree under any such camera */
};

/* Keeps what `camera` has already (a rotation; a zoom, or that it is orthographic), and finds the
 * rest. It fails only for lack of memory. */
bool camera_find(struct camera *camera, enum camera_verdict *verdict,
                 const struct geometry *geometry, struct diag *diag);

/* The camera as far as the settings state it. */
struct camera camera_stated(const struct camera_params *params);

void camera_set_rotation(struct camera *camera, const struct rotation *rotation);
