/* Tells a normal map from a picture that is merely named like one, such as button_normal.png. */
#pragma once

#include "image/rgba8.h"
#include "image/source.h"

enum normal_content { HOLDS_PICTURE, HOLDS_NORMALS, HOLDS_WORLD_NORMALS };

/* Mid grey, which a renderer writes where nothing was hit. */
INLINE bool is_null_vector(struct stored_normal stored)
{
    return (stored.red >= 126) & (stored.red <= 129) & (stored.green >= 126) &
           (stored.green <= 129) & (stored.blue >= 126) & (stored.blue <= 129);
}

/* Sums over the visible pixels that are neither that nor black. Starts as {0}. */
struct normal_tally {
    bool has_pixels; /* of mid grey too */
    int64_t count;
    int64_t exact, unit, plausible, in_disc, with_blue; /* how many vectors are so */
    int64_t leftwards, rightwards, away;
    int64_t x, y, z, xx, yy, xy;
};

/* Counts an RGBA8 row. Returns whether the answer is still in doubt. */
bool normal_tally_add(struct normal_tally *tally, const uint32_t *row, int width);

enum normal_content normal_tally_content(const struct normal_tally *tally);

/* Reads as much of an RGBA8 source as the answer takes, and leaves it open. */
bool source_normal_content(struct row_source *source, enum normal_content *content,
                           struct diag *diag);
