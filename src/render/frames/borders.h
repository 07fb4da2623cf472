/* Watches the borders of frames: which are open, and which leave the look no room. */
#pragma once

#include "render/tiling/state.h"

/* Settles each frame state's is_open or, where that takes the pixels, gates the albedo with a node
 * that does. */
void borders_add(struct render *render);

/* How far the look draws past the silhouette, in a frame of this basis. */
int borders_pad_needed(const struct look *look, float basis);
