/* Sweeps a height field away from a light, to find what lies in shadow. */
#pragma once

#include "render/kernels/patch.h"

/* A sweep takes one line of pixels after another: rows or columns, forwards or backwards. */
struct sweep {
    bool by_columns;
    int direction; /* 1 or -1 */

    /* A light nearby, in frame coordinates across and along the lines. The sweep then covers the
     * quarter of the plane that lies that way from it. */
    bool is_nearby;
    float light_across, light_along, light_height;

    /* A light from afar: how far its rays move along the lines, and fall, from one to the next. */
    float shear, drop;

    float height_unit;  /* pixels to one step of the stored heights */
    float bias, length; /* how far below a shadow's top it begins, and how far it is cast */
    float thickness;    /* of an object, below its surface */
};

/* `heights` is uint16_t, and 0 where there is nothing; `shadow` is bytes, from 0 for none. */
void horizon_sweep(struct scratch *scratch, const struct sweep *sweep, struct patch heights,
                   struct patch shadow);
