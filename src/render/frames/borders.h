/* Watches the borders of frames: which are open, and which leave the look no room. */
#pragma once

#include "render/tiling/state.h"

/* Settles each canvas's is_open or, where that takes the pixels, gates the albedo with a step
 * that does. */
void edges_add(struct scene *scene);

/* How far the look draws past the silhouette, in a frame of this basis. */
int edges_room_needed(const struct look *look, float basis);
