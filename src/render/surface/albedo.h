/* The albedo as planes of floats, with albedo.gamma and albedo.saturation applied. */
#pragma once

#include "render/surface/maps.h"

/* Fills render->albedo_lifts. */
void albedo_plan(struct render *render);

/* The albedo's pixels with straight alpha, and otherwise as they are. */
struct patch albedo_straighten(const struct tile *tile, struct patch pixels);

void albedo_unpack(const struct tile *tile, struct patch pixels, float *rgba[4]);

/* The same at the albedo's full precision, with 0 beyond the frame. Returns the pixels too. */
struct patch albedo_read(const struct tile *tile, struct rect rect, float *rgba[4]);

float *albedo_luminance(const struct tile *tile, struct patch pixels);
