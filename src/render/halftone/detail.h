/* ink.detail: small features that stand out, such as eyes, are too small to hold a pattern. */
#pragma once

#include "render/surface/surface.h"

int detail_halo(const struct render *render, const struct frame_state *frame_state);

/* Gives an empty patch where ink.detail is off. */
struct patch detail_prepare(const struct tile *area, struct rect rect);

/* From 0 to 1 over the surface: how far a flat tone replaces the pattern. */
const float *detail_read(struct patch detail, const struct surface *surface);
