/* An albedo of more than 8 bits. Its rows begin as RGBA8, which is all that most stages need, and
 * go on with as many pixels again: what the rounding took off each sample, in 257ths of a level. */
#pragma once

#include "render/tiling/tile.h"

/* Takes over `deep`, also on failure. The result's rows are twice as long as its width says. */
struct row_source *deep_albedo_open(struct row_source *deep, struct diag *diag);

/* Gives colours that were unpacked from the albedo over `rect` their precision back. */
void deep_albedo_restore(const struct tile *tile, struct rect rect, float *const *rgb);
