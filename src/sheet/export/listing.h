/* What the writers of new atlases share: the animations, their names, and how they play. */
#pragma once

#include "sheet/export/export.h"
#include "sheet/export/names.h"

/* What nearly every graphics card takes, and what the best do. */
enum { SAFE_TEXTURE_SIDE = 4096, LARGEST_TEXTURE_SIDE = 16384 };

struct export_listing {
    const struct exported_atlas *atlas;
    const struct timeline *timeline;
    const struct export_options *options;
    /* The tags, and then each run of frames that have neither a tag nor more of a name than a
     * number. Their names are safe and unique. */
    struct tag *animations;
    int animation_count;
    bool *is_still; /* for each frame: it is in none of those */
    struct name_set animation_names, frame_names;
};

extern const struct export_format json_export, libgdx_export, sparrow_export, godot_export;

bool export_listing_make(struct export_listing *listing, const struct exported_atlas *atlas,
                         const struct export_options *options, struct diag *diag);

/* Accepts one that export_listing_make() failed on. */
void export_listing_free(struct export_listing *listing);

double export_listing_milliseconds(const struct export_listing *listing, int frame);

/* How many frames an animation shows: once round if it loops, and else in all of its plays. */
int64_t animation_length(const struct tag *tag);

/* The listed frame that it shows at that step. */
int animation_frame(const struct tag *tag, int step);

INLINE bool placement_is_trimmed(const struct placement *placement)
{
    return placement->rect.width != placement->full_width ||
           placement->rect.height != placement->full_height;
}
