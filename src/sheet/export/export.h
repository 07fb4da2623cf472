/* Making a new atlas for an engine: packing frames into pages, and writing the file that lists
 * them. */
#pragma once

#include <stdio.h>

#include "image/reel.h"

struct export_listing;

enum { HOLDS_PIVOTS = 1, HOLDS_BORDERS = 2, HOLDS_SLICES = 4 };

struct export_format {
    const char *extension, *description;
    bool has_pages; /* it can name more than one image */
    int page_side;  /* the most pixels a side; where it has pages, a larger frame raises that */
    const char *forbidden; /* characters that its names cannot hold, besides control characters */
    const char *untagged;  /* what it calls frames that are in no animation, or NULL for the stem */
    unsigned holds;
    bool (*write)(struct export_listing *listing, FILE *stream, struct diag *diag);
};

/* Ends with NULL. */
extern const struct export_format *const export_formats[];

/* The format that the path's extension names, in any letter case, or NULL. */
const struct export_format *export_format_of(const char *path);

/* Where a listed frame's pixels are. */
struct placement {
    int page;
    struct rect rect;
    int left, top; /* of `rect` within the untrimmed frame */
    int full_width, full_height;
};

/* Starts as {0}. */
struct exported_atlas {
    const struct export_format *format;
    const struct timeline *timeline; /* borrowed */
    struct placement *placements;    /* one for each of its frames */
    struct bitmap *pages;
    int page_count;
    int pad; /* that the timeline's slices do not include */
};

/* Trims the reel's listed frames and packs them, equal ones once. From then on the atlas needs only
 * the reel's timeline. Messages start with `name`. */
bool export_pack(struct exported_atlas *atlas, const struct export_format *format,
                 const struct reel *reel, const char *name, struct diag *diag);

/* Describes, as JSON, a sheet that is baked with this layout, in which no frame is turned. Its one
 * page has a size and no pixels. */
bool export_describe(struct exported_atlas *atlas, const struct layout *layout,
                     const struct timeline *timeline, struct diag *diag);

struct export_options {
    const char *path;              /* of the file, whose stem names frames that have no name */
    const char *const *page_names; /* as seen from the file's folder */
    double fps;                    /* for frames that have no duration */
    bool is_premultiplied;
    bool is_pixel_art; /* asks for no filtering, where the format can */
};

/* Errors of the stream are left for whoever closes it. */
bool export_write(const struct exported_atlas *atlas, const struct export_options *options,
                  FILE *stream, struct diag *diag);

void export_free(struct exported_atlas *atlas);
