/* Each image is decoded by a node of its own, and a third node follows them down the rows.
 *
 * Nearly all the time goes to decoding: a row that did not change costs one memcmp. So the third
 * node runs in order, and keeps its sums without locks. */
#include "diff/pixels/compare.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "diff/pixels/frame_sweep.h"
#include "diff/pixels/mask.h"
#include "diff/pixels/row.h"
#include "image/pipeline/pipeline.h"

struct scan {
    struct row_window expected, actual;
    const struct row_window *shown; /* `actual`, or `expected` where it stands for both */
    int width, height;              /* of the area that both cover */
    struct row_rule rule;
    struct difference_map *changes;
    uint8_t *spare_marks; /* one row, for when no picture is wanted */
    const struct bitmap *mask;
    uint8_t *masked_row;
    struct frame_sweep sweep;
    int pixels, largest;
    int left, top, right, bottom; /* the outermost changed pixels */
};

static void add_changes(struct scan *scan, int y, const uint8_t *changes, int pixels)
{
    const uint8_t *first = memchr(changes, CHANGE_FOUND, (size_t)scan->width);

    scan->left = min_int(scan->left, (int)(first - changes));
    for (int x = scan->width - 1; x > scan->right; x--)
        if (changes[x] == CHANGE_FOUND)
            scan->right = x;
    scan->top = min_int(scan->top, y);
    scan->bottom = y;
    scan->pixels += pixels;
    frame_sweep_add_row(&scan->sweep, y, changes);
}

static void scan_row(struct scan *scan, int y)
{
    const uint8_t *expected = scan->expected.rows[y], *actual = scan->shown->rows[y];
    uint8_t *changes = scan->changes ? difference_map_row(scan->changes, y) : scan->spare_marks;
    size_t bytes = (size_t)scan->width * pixel_bytes(scan->expected.format);
    if (scan->changes)
        row_to_greys(actual, scan->width, scan->rule.is_deep, changes);
    if (expected == actual || memcmp(expected, actual, bytes) == 0)
        return;
    if (!scan->changes)
        memset(changes, 0, (size_t)scan->width);
    if (scan->mask) {
        mask_apply(scan->mask, y, expected, actual, scan->width, pixel_bytes(scan->actual.format),
                   scan->masked_row);
        actual = scan->masked_row;
    }

    struct row_difference found;
    row_compare(expected, actual, scan->width, &scan->rule, changes, &found);
    scan->largest = max_int(scan->largest, found.largest);
    if (found.pixels)
        add_changes(scan, y, changes, found.pixels);
}

static bool scan_strip(void *context, struct task *task, struct diag *diag)
{
    (void)diag;
    for (int y = task->rows.first; y < task->rows.end; y++)
        scan_row(context, y);
    return true;
}

static void mark_unmatched(const struct scan *scan, const struct row_window *image)
{
    const struct difference_map *changes = scan->changes;
    int right = min_int(image->width, changes->width);
    for (int y = 0; y < min_int(image->height, changes->height); y++) {
        int left = y < scan->height ? scan->width : 0;
        memset(difference_map_row(changes, y) + left, CHANGE_UNMATCHED, (size_t)(right - left));
    }
}

/* The picture covers both images, as far as the limit on an image's pixels allows. */
static bool start_marks(const struct scan *scan, struct diag *diag)
{
    struct difference_map *changes = scan->changes;
    changes->height = max_int(scan->expected.height, scan->shown->height);
    changes->width = min_int(max_int(scan->expected.width, scan->shown->width),
                             LIMIT_IMAGE_PIXELS / changes->height);
    changes->values = memory_zeroed((size_t)changes->width, (size_t)changes->height, diag);
    if (!changes->values)
        return false;
    mark_unmatched(scan, &scan->expected);
    mark_unmatched(scan, scan->shown);
    return true;
}

static bool start_window(struct row_window *window, struct row_source *source, bool is_deep,
                         struct diag *diag)
{
    source->format = is_deep ? PIXEL_RGBA16 : PIXEL_RGBA8;
    return window_init(window, source->width, source->height, source->format,
                       pipeline_strip_rows(source->width), diag);
}

static bool start_scan(struct scan *scan, const struct comparison *comparison, struct diag *diag)
{
    bool is_deep = scan->rule.is_deep;
    if (!start_window(&scan->expected, comparison->expected, is_deep, diag) ||
        (comparison->actual && !start_window(&scan->actual, comparison->actual, is_deep, diag)))
        return false;
    scan->shown = comparison->actual ? &scan->actual : &scan->expected;
    scan->left = scan->width = min_int(scan->expected.width, scan->shown->width);
    scan->top = scan->height = min_int(scan->expected.height, scan->shown->height);

    if (comparison->layout &&
        !frame_sweep_start(&scan->sweep, comparison->layout, comparison->frame_pixels, diag))
        return false;
    if (scan->mask &&
        !(scan->masked_row = memory_alloc((size_t)scan->width, pixel_bytes(PIXEL_RGBA16), diag)))
        return false;
    scan->spare_marks = memory_alloc((size_t)scan->width, 1, diag);
    return scan->spare_marks && (!scan->changes || start_marks(scan, diag));
}

static bool run_scan(struct scan *scan, const struct comparison *comparison, struct diag *diag)
{
    struct pipeline *pipeline = pipeline_new(diag);
    struct node *expected =
        pipeline_add_source(pipeline, "decode", comparison->expected, &scan->expected);
    struct node *actual =
        comparison->actual
            ? pipeline_add_source(pipeline, "decode", comparison->actual, &scan->actual)
            : NULL;
    struct node_plan plan = {
        .name = "compare",
        .height = scan->height,
        .strip_rows = pipeline_strip_rows(max_int(scan->expected.width, scan->shown->width)),
        .in_order = true,
        .run = scan_strip,
        .context = scan,
    };
    struct node *compare = pipeline_add(pipeline, &plan);
    node_needs(compare, expected, 0);
    if (actual)
        node_needs(compare, actual, 0);

    int threads = min_int(comparison->threads, actual ? 3 : 1 + (scan->changes != NULL));
    return pipeline_run(pipeline, pipeline_useful_threads(scan->width, scan->height, threads),
                        NULL);
}

bool compare_images(const struct comparison *comparison, struct difference *difference,
                    struct diag *diag)
{
    bool is_deep =
        comparison->expected->is_deep || (comparison->actual && comparison->actual->is_deep);
    int nodes_in_255th = is_deep ? 257 : 1;
    struct scan scan = {
        .rule = {is_deep, comparison->params.is_exact,
                 comparison->params.tolerance * nodes_in_255th},
        .changes = comparison->changes,
        .mask = comparison->mask,
    };
    bool ok = start_scan(&scan, comparison, diag) && run_scan(&scan, comparison, diag);

    *difference = (struct difference){scan.pixels, (double)scan.largest / nodes_in_255th, {0}};
    if (scan.changes)
        scan.changes->changed = scan.pixels;
    if (scan.pixels)
        difference->box = (struct rect){scan.left, scan.top, scan.right + 1 - scan.left,
                                        scan.bottom + 1 - scan.top};
    window_free(&scan.expected);
    window_free(&scan.actual);
    free(scan.spare_marks);
    free(scan.masked_row);
    free(scan.sweep.frames);
    return ok;
}
