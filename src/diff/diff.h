/* Comparing two files or two folders: pair the files, compare each pair, then perhaps update. */
#pragma once

#include "diff/file.h"
#include "diff/pixels/compare.h"
#include "discover/input.h"

struct diff_request {
    const char *expected, *actual;
    struct compare_params params;
    double max_pixels, max_percent; /* so many changed pixels still pass */
    const char *mask;               /* or NULL */
    struct grid_params grid;
    struct input_choices choices; /* where to find an atlas, which names the frames */
    const char *pictures;         /* a file or a folder for the difference, or NULL */
    const char *report;           /* or NULL. The caller writes it, from the pairs' pictures */
    const struct preset *preset;  /* which gave the grid */
    bool updates, prunes;
    bool forces; /* pictures and the report may replace a file of another kind */
    int threads;
};

enum verdict {
    VERDICT_SAME,
    VERDICT_CHANGED,
    VERDICT_RESIZED,
    VERDICT_MISSING, /* only in EXPECTED */
    VERDICT_EXTRA,   /* only in ACTUAL */
    VERDICT_ERROR,
    VERDICT_IGNORED, /* named like an atlas file, and none */
};

enum action { ACTION_NONE, ACTION_UPDATED, ACTION_ADDED, ACTION_DELETED };

struct changed_frame {
    int index, pixels;
    const char *name; /* or NULL */
    struct rect rect;
    int expected_milliseconds, actual_milliseconds; /* both 0 unless they differ */
};

struct pair {
    char *name; /* the path below both folders, or else ACTUAL's last name */
    struct diff_file expected, actual;
    bool is_atlas; /* which is read twice, so a pipe is always taken for an image */
    struct input frames_from;
    char *picture_path; /* or NULL */

    enum verdict verdict;
    struct difference difference;
    struct changed_frame *frames;
    int frame_count, retimed_count;
    int line;                 /* the first on which an atlas file differs */
    struct diff_file picture; /* its bytes are kept for a report */
    bool wrote_picture;
    enum action action;
    struct diag *trouble; /* NULL while there is no error and no note */
};

/* Starts as {.request = request}. */
struct diff {
    const struct diff_request *request;
    bool of_folders;
    struct pair *pairs; /* in the order of their names */
    size_t count, capacity;
    struct finder *finder;
    struct bitmap mask;
};

/* Pairs the files, and refuses whatever is unsafe. Writes nothing. */
bool diff_plan(struct diff *diff, struct diag *diag);

/* Gives each pair its verdict, and writes the pictures. One bad file does not stop the others. */
void diff_compare(struct diff *diff);

/* Copies what changed or is new over EXPECTED and, if asked to and nothing failed, prunes it. */
void diff_update(struct diff *diff);

void diff_free(struct diff *diff);

INLINE bool frame_is_retimed(const struct changed_frame *frame)
{
    return frame->expected_milliseconds != frame->actual_milliseconds;
}

/* The share of the pixels that changed, of two images of one size. */
INLINE double pair_changed_percent(const struct pair *pair)
{
    int frames = max_int(pair->expected.frame_count, pair->actual.frame_count);
    return 100.0 * pair->difference.pixels / (pair->actual.width * pair->actual.height * frames);
}

/* Whether the verdict is one of the four kinds of difference. */
INLINE bool pair_differs(const struct pair *pair)
{
    return pair->verdict >= VERDICT_CHANGED && pair->verdict <= VERDICT_EXTRA;
}
