/* Tells a normal map from a picture that is merely named like one, such as button_normal.png. */
#pragma once

#include "image/source.h"

/* Starts as {0}. */
struct normal_tally {
    int seen, plausible;
    bool has_blue;
};

/* Counts a PIXEL_RGBA8 or PIXEL_RGBA16 row. Returns whether more rows could change the answer. */
bool normal_tally_add(struct normal_tally *tally, const uint8_t *row, int width,
                      enum pixel_format format);

bool normal_tally_holds_normals(const struct normal_tally *tally);

/* Reads as much of a source as the answer takes, and leaves it open. */
bool source_holds_normals(struct row_source *source, bool *answer, struct diag *diag);
