/* A sweep from the top of the page. A search tree holds frames whose ranges of columns are
 * disjoint, ordered from left to right, so that sharing a column compares as equal. A new frame
 * looks at each one that it meets there: if that has ended above, it is dropped for good, and
 * otherwise the two overlap. Every frame enters and leaves the tree at most once. */
#include "sheet/overlap.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/tree.h"

struct start {
    int y, index;
};

static int compare_starts(const void *first, const void *second)
{
    const struct start *a = first, *b = second;
    return a->y != b->y ? a->y - b->y : a->index - b->index;
}

static int compare_columns(const void *first, const void *second)
{
    struct rect a = ((const struct frame *)first)->source;
    struct rect b = ((const struct frame *)second)->source;
    return (a.x >= b.x + b.width) - (b.x >= a.x + a.width);
}

/* Returns `frame` once it is in the tree, or a frame that overlaps it, or NULL without memory. */
static const struct frame *enter(void **tree, const struct frame *frame)
{
    for (const struct frame **node; (node = tsearch(frame, tree, compare_columns));) {
        const struct frame *met = *node;
        if (met->source.y + met->source.height > frame->source.y)
            return met;
        tdelete(met, tree, compare_columns);
    }
    return NULL;
}

static void keep_frame(void *frame)
{
    (void)frame;
}

bool overlap_find(const struct layout *layout, const struct frame *pair[2], struct diag *diag)
{
    struct start *starts = memory_alloc(layout->frame_count, sizeof *starts, diag);
    if (!starts)
        return false;
    for (int i = 0; i < layout->frame_count; i++)
        starts[i] = (struct start){layout->frames[i].source.y, i};
    qsort(starts, layout->frame_count, sizeof *starts, compare_starts);
    void *tree = NULL;
    const struct frame *frame = NULL, *met = NULL;
    for (int i = 0; i < layout->frame_count && met == frame; i++) {
        frame = &layout->frames[starts[i].index];
        met = enter(&tree, frame);
    }
    tree_free(&tree, compare_columns, keep_frame);
    free(starts);
    pair[0] = pair[1] = NULL;
    if (met == frame)
        return true;
    if (!met)
        return memory_fail(diag);
    pair[0] = met < frame ? met : frame;
    pair[1] = met < frame ? frame : met;
    return true;
}
