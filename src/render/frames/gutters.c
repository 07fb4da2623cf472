#include "render/frames/gutters.h"

#include "image/rgba8.h"
#include "render/tiling/frame_index.h"

enum { WIDEST_EXTRUSION = 16 };

struct gutters {
    const struct render *render;
    struct finish *finish;
    struct row_window *picture;
    const struct row_window *albedo; /* NULL for a padded sheet, whose gaps are new, and clear */
    struct strip_index index;
};

/* The pixels of a strip that are neither in a frame nor filled in yet are 0. */
struct strip {
    struct patch is_taken;
    const int *frames;
    int frame_count;
};

static uint32_t *pixel_at(const struct row_window *window, int x, int y)
{
    return (uint32_t *)window->rows[y] + x;
}

static uint32_t *nearest_in(const struct row_window *window, struct rect rect, int x, int y)
{
    return pixel_at(window, clamp_int(x, rect.x, rect.x + rect.width - 1),
                    clamp_int(y, rect.y, rect.y + rect.height - 1));
}

static bool repeats_edge(const struct row_window *albedo, struct rect frame, int x, int y)
{
    uint32_t pixel = *pixel_at(albedo, x, y), edge = *nearest_in(albedo, frame, x, y);
    return pixel == edge || !is_visible(pixel | edge);
}

/* Whether the four sides this far out repeat the frame's edge, and show something of it. Corners
 * do not count, because some packers leave them empty. */
static bool ring_is_extruded(const struct row_window *albedo, struct rect frame, int distance)
{
    struct rect sheet = {0, 0, albedo->width, albedo->height}, outer = rect_grow(frame, distance);
    const struct rect sides[] = {
        {frame.x, outer.y, frame.width, 1},
        {frame.x, outer.y + outer.height - 1, frame.width, 1},
        {outer.x, frame.y, 1, frame.height},
        {outer.x + outer.width - 1, frame.y, 1, frame.height},
    };
    uint32_t visible = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct rect side = rect_intersect(sides[i], sheet);
        for (int y = side.y; y < side.y + side.height; y++) {
            for (int x = side.x; x < side.x + side.width; x++) {
                if (!repeats_edge(albedo, frame, x, y))
                    return false;
                visible |= *pixel_at(albedo, x, y);
            }
        }
    }
    return is_visible(visible);
}

static void extrude_ring(const struct gutters *gutters, struct patch is_taken, struct rect frame,
                         int distance)
{
    struct rect outer = rect_grow(frame, distance), part = rect_intersect(outer, is_taken.rect);
    for (int y = part.y; y < part.y + part.height; y++) {
        bool is_whole_row = y == outer.y || y == outer.y + outer.height - 1;
        for (int x = outer.x; x < part.x + part.width; x += is_whole_row ? 1 : outer.width - 1) {
            if (x < 0 || *(uint8_t *)patch_at(is_taken, x, y) ||
                !repeats_edge(gutters->albedo, frame, x, y))
                continue;
            *pixel_at(gutters->picture, x, y) = *nearest_in(gutters->picture, frame, x, y);
            *(uint8_t *)patch_at(is_taken, x, y) = true;
        }
    }
}

/* Ring by ring, so that a pixel between two frames goes to the nearer. */
static void extrude_again(const struct gutters *gutters, const struct strip *strip,
                          struct scratch *scratch)
{
    bool *has_ended = scratch_take_zeroed(scratch, (size_t)strip->frame_count, sizeof *has_ended);
    for (int distance = 1; distance <= WIDEST_EXTRUSION; distance++) {
        for (int i = 0; i < strip->frame_count; i++) {
            struct rect frame = gutters->render->layout->frames[strip->frames[i]].target;
            has_ended[i] = has_ended[i] || !ring_is_extruded(gutters->albedo, frame, distance);
            if (!has_ended[i])
                extrude_ring(gutters, strip->is_taken, frame, distance);
        }
    }
}

static void copy_the_rest(const struct gutters *gutters, struct patch is_taken, int y)
{
    const uint8_t *row = patch_at(is_taken, 0, y), *row_end = row + is_taken.rect.width;
    for (const uint8_t *first = row, *end; (first = memchr(first, 0, (size_t)(row_end - first)));
         first = end) {
        end = memchr(first, 1, (size_t)(row_end - first));
        end = end ? end : row_end;
        int x = (int)(first - row), count = (int)(end - first);
        uint32_t *pixels = pixel_at(gutters->picture, x, y);
        if (gutters->albedo)
            memcpy(pixels, pixel_at(gutters->albedo, x, y), (size_t)count * sizeof *pixels);
        else
            memset(pixels, 0, (size_t)count * sizeof *pixels);
        finish_copied(gutters->finish, gutters->render->layout, pixels, count);
    }
}

/* Where a pixel of a nine-patch's border was before the pad, along one axis; -1 beside the pad. */
static int before_pad(int at, int length, int pad)
{
    if (at == 0 || at == length - 1)
        return at == 0 ? 0 : at - 2 * pad;
    return at > pad && at < length - 1 - pad ? at - pad : -1;
}

/* The guides stay outermost, and beside the art that they mark. */
static void move_guides(const struct gutters *gutters, int y)
{
    const struct layout *layout = gutters->render->layout;
    int from_y = before_pad(y, layout->height, layout->pad);
    int step = y == 0 || y == layout->height - 1 ? 1 : layout->width - 1;
    for (int x = 0; from_y >= 0 && x < layout->width; x += step) {
        int from_x = before_pad(x, layout->width, layout->pad);
        uint32_t *pixel = pixel_at(gutters->picture, x, y);
        if (from_x >= 0) {
            *pixel = *pixel_at(gutters->render->stored_albedo.window, from_x, from_y);
            finish_copied(gutters->finish, layout, pixel, 1);
        }
    }
}

struct gutters_task {
    const struct gutters *gutters;
    const struct task *task;
};

static void fill_strip(void *context, struct scratch *scratch)
{
    const struct gutters_task *work = context;
    const struct gutters *gutters = work->gutters;
    const struct task *task = work->task;
    const struct layout *layout = gutters->render->layout;
    const int *starts = &gutters->index.starts[task->strip];
    struct rect rect = {0, task->rows.first, layout->width, task->rows.end - task->rows.first};
    struct strip strip = {
        {rect, 1, scratch_take_zeroed(scratch, (size_t)rect_area(rect), 1)},
        gutters->index.frames + starts[0],
        starts[1] - starts[0],
    };
    for (int i = 0; i < strip.frame_count; i++) {
        struct rect part = rect_intersect(layout->frames[strip.frames[i]].target, rect);
        for (int y = part.y; y < part.y + part.height; y++)
            memset(patch_at(strip.is_taken, part.x, y), 1, (size_t)part.width);
    }
    if (gutters->albedo && !layout->has_guides)
        extrude_again(gutters, &strip, scratch);
    for (int y = task->rows.first; y < task->rows.end; y++) {
        copy_the_rest(gutters, strip.is_taken, y);
        if (layout->has_guides && layout->pad)
            move_guides(gutters, y);
    }
}

static bool run_task(void *context, struct task *task, struct diag *diag)
{
    const struct gutters *gutters = context;
    return scratch_run(&gutters->render->scratches[task->worker], fill_strip,
                       &(struct gutters_task){gutters, task}, diag);
}

/* Telling whether a frame is extruded takes all of its border. */
static void need_albedo(const struct gutters *gutters, struct node *node)
{
    const struct render *render = gutters->render;
    const struct strip_index *index = &gutters->index;
    struct row_range *rows =
        pipeline_alloc(render->pipeline, (size_t)index->strip_count, sizeof *rows);
    for (int strip = 0; rows && strip < index->strip_count; strip++) {
        int first = strip * index->strip_rows, end = first + index->strip_rows;
        for (int i = index->starts[strip]; i < index->starts[strip + 1]; i++) {
            struct rect rect =
                rect_grow(render->layout->frames[index->frames[i]].target, WIDEST_EXTRUSION);
            first = min_int(first, rect.y);
            end = max_int(end, rect.y + rect.height);
        }
        rows[strip] = (struct row_range){max_int(first, 0), min_int(end, render->layout->height)};
    }
    if (rows)
        node_needs_rows(node, render->stored_albedo.node, rows);
}

struct raster gutters_add(const struct render *render, struct finish *finish, struct raster picture)
{
    const struct layout *layout = render->layout;
    struct gutters *gutters =
        layout_has_gutters(layout) ? pipeline_alloc(render->pipeline, 1, sizeof *gutters) : NULL;
    if (!gutters)
        return picture;
    *gutters = (struct gutters){render, finish, picture.window,
                                .albedo = layout->pad ? NULL : render->stored_albedo.window};
    int strip_rows = pipeline_strip_rows(layout->width);
    if (!strip_index_build(&gutters->index, render, layout->height, strip_rows, STRIPS_OF_TARGET,
                           WIDEST_EXTRUSION))
        return picture;
    struct node *node = pipeline_add(render->pipeline, &(struct node_plan){
                                                           .name = "gaps",
                                                           .height = layout->height,
                                                           .strip_rows = strip_rows,
                                                           .output = picture.window,
                                                           .run = run_task,
                                                           .context = gutters,
                                                       });
    node_needs(node, picture.node, WIDEST_EXTRUSION);
    if (gutters->albedo)
        need_albedo(gutters, node);
    else if (layout->has_guides)
        node_needs(node, render->stored_albedo.node, 2 * layout->pad);
    return (struct raster){.window = picture.window, .node = node};
}
