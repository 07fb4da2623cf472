/* Formats without tags, libGDX's and Sparrow's, tell an animation by its frames' names. */
#pragma once

#include "sheet/export/listing.h"

/* One entry of such a file. Several may show one frame. */
struct region {
    int frame;             /* in the timeline */
    const char *name;      /* the frame's own, as it came; NULL if the region only serves... */
    const char *animation; /* ...this animation, or NULL */
    int index;             /* its place in that */
};

/* Lists each frame that has a name, and then the steps of each animation that those names do not
 * already spell, as walk_1 and walk_2 spell "walk". Returns an array to be freed. */
struct region *regions_list(const struct export_listing *listing, int *count, struct diag *diag);
