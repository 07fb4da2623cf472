/* outline.skip, with antialiasing. Dark art along the edge is an outline that the art has already,
 * unless the art around it is dark too.
 * The line is measured from what lies within that, so it only makes up what is missing, and swells
 * and thins smoothly where the art's own does. */
#pragma once

#include "render/outline/silhouette.h"

/* How much further than the silhouette its seeds depend on the patch of colours. */
enum { OWN_INK_FRINGE = 1 };

/* How far around that patch it reads, for a line of this width. */
int own_ink_halo(float width);

/* The solid pixels that are no such ink. `colors` are the albedo's, over the silhouette's patch. */
struct seeds own_ink_seeds(const struct tile *area, const struct silhouette *silhouette,
                           struct patch colors, float width);
