/* outline.skip, with antialiasing. Dark art along the edge is an outline that the art has already.
 * The line is measured from what lies within that, so it only makes up what is missing, and swells
 * and thins smoothly where the art's own does. */
#pragma once

#include "render/outline/silhouette.h"

/* How much further than the silhouette its seeds read. */
enum { OWN_INK_HALO = 1 };

/* The solid pixels that are not dark. `colors` are the albedo's, over the silhouette's patch. */
struct seeds own_ink_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                           struct patch colors, float darkest);
