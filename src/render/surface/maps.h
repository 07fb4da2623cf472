/* The maps as planes of floats from 0 to 1, over any rectangle within a pass's halo. */
#pragma once

#include "render/tiling/tile.h"

enum { RED, GREEN, BLUE, ALPHA };

/* Splits RGBA8 pixels into four planes. */
void pixels_unpack(struct scratch *scratch, struct patch pixels, float *rgba[4]);

/* From red, green and blue to OKLab; `to` may be `rgb`. */
void planes_to_oklab(float *const *to, float *const *rgb, int count);

/* Stores them again. */
void pixels_pack(struct patch pixels, float *const *rgb, const float *alpha);

/* Alpha as floats, and as 1 where a pixel is visible at all, else 0. */
float *alpha_plane(struct scratch *scratch, struct patch pixels);
float *visible_plane(struct scratch *scratch, struct patch pixels);

/* Where the map itself is clear, it is far, unoccluded, or matt. */
float *gray_read(const struct tile *tile, enum map_role role, struct rect rect);

/* A number for each colour of the material map. */
float *material_read(const struct tile *tile, struct rect rect);

/* Multiplies one to three planes by the pixels' alpha, and returns that as a plane in the pixels'
 * place. */
float *planes_weigh(float *const *planes, int channels, struct patch pixels);
