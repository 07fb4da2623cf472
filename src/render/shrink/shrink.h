/* frames.shrink: the art, made smaller frame by frame before it is shaded. */
#pragma once

#include "render/render.h"

/* Returns the art of `full` on the layout that layout_shrink() made from that bake's. It counts as
 * a bake of the full art, which must outlive the result. That can be baked any number of times. */
struct art *art_shrink(const struct bake *full, const struct layout *small, struct diag *diag);
