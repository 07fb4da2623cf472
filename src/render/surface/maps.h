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

/* The albedo's pixels with straight alpha. */
struct patch albedo_straighten(const struct tile *tile, struct patch pixels);

/* Splits the albedo's pixels, with albedo.gamma and albedo.saturation applied. */
void albedo_unpack(const struct tile *tile, struct patch pixels, float *rgba[4]);

/* The same at the albedo's full precision, with 0 beyond the frame. Returns the pixels too. */
struct patch albedo_read(const struct tile *tile, struct rect rect, float *rgba[4]);

float *albedo_luminance(const struct tile *tile, struct patch pixels);

/* Alpha as floats, and as 1 where a pixel is visible at all, else 0. */
float *alpha_plane(struct scratch *scratch, struct patch pixels);
float *visible_plane(struct scratch *scratch, struct patch pixels);

/* Where the map itself is clear, it is far, unoccluded, or matt. */
float *gray_read(const struct tile *tile, enum map_role role, struct rect rect);

/* A number for each colour of the material map. */
float *material_read(const struct tile *tile, struct rect rect);
