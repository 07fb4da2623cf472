#include "render/frames/gutters.h"

#include "render/tiling/frame_index.h"
#include "image/rgba8.h"

enum { WIDEST_EXTRUSION = 16 };

struct gaps {
    const struct scene *scene;
    struct finish *finish;
    struct row_window *picture;
    const struct row_window *albedo; /* NULL for a padded sheet, whose gaps are new, and clear */
    struct band_index index;
};

/* The pixels of a band that are neither in a frame nor filled in yet are 0. */
struct band {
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
    uint32_t shown = 0;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct rect side = rect_intersect(sides[i], sheet);
        for (int y = side.y; y < side.y + side.height; y++) {
            for (int x = side.x; x < side.x + side.width; x++) {
                if (!repeats_edge(albedo, frame, x, y))
                    return false;
                shown |= *pixel_at(albedo, x, y);
            }
        }
    }
    return is_visible(shown);
}

static void extrude_ring(const struct gaps *gaps, struct patch is_taken, struct rect frame,
                         int distance)
{
    struct rect outer = rect_grow(frame, distance), part = rect_intersect(outer, is_taken.rect);
    for (int y = part.y; y < part.y + part.height; y++) {
        bool is_whole_row = y == outer.y || y == outer.y + outer.height - 1;
        for (int x = outer.x; x < part.x + part.width; x += is_whole_row ? 1 : outer.width - 1) {
            if (x < 0 || *(uint8_t *)patch_at(is_taken, x, y) ||
                !repeats_edge(gaps->albedo, frame, x, y))
                continue;
            *pixel_at(gaps->picture, x, y) = *nearest_in(gaps->picture, frame, x, y);
            *(uint8_t *)patch_at(is_taken, x, y) = true;
        }
    }
}

/* Ring by ring, so that a pixel between two frames goes to the nearer. */
static void extrude_again(const struct gaps *gaps, const struct band *band, struct scratch *scratch)
{
    bool *has_ended = scratch_take_zeroed(scratch, (size_t)band->frame_count, sizeof *has_ended);
    for (int distance = 1; distance <= WIDEST_EXTRUSION; distance++) {
        for (int i = 0; i < band->frame_count; i++) {
            struct rect frame = gaps->scene->layout->frames[band->frames[i]].target;
            has_ended[i] = has_ended[i] || !ring_is_extruded(gaps->albedo, frame, distance);
            if (!has_ended[i])
                extrude_ring(gaps, band->is_taken, frame, distance);
        }
    }
}

static void copy_the_rest(const struct gaps *gaps, struct patch is_taken, int y)
{
    const uint8_t *row = patch_at(is_taken, 0, y), *row_end = row + is_taken.rect.width;
    for (const uint8_t *first = row, *end; (first = memchr(first, 0, (size_t)(row_end - first)));
         first = end) {
        end = memchr(first, 1, (size_t)(row_end - first));
        end = end ? end : row_end;
        int x = (int)(first - row), count = (int)(end - first);
        uint32_t *pixels = pixel_at(gaps->picture, x, y);
        if (gaps->albedo)
            memcpy(pixels, pixel_at(gaps->albedo, x, y), (size_t)count * sizeof *pixels);
        else
            memset(pixels, 0, (size_t)count * sizeof *pixels);
        finish_copied(gaps->finish, gaps->scene->layout, pixels, count);
    }
}

struct gaps_task {
    const struct gaps *gaps;
    const struct task *task;
};

static void fill_band(void *context, struct scratch *scratch)
{
    const struct gaps_task *work = context;
    const struct gaps *gaps = work->gaps;
    const struct task *task = work->task;
    const struct layout *layout = gaps->scene->layout;
    const int *starts = &gaps->index.starts[task->band];
    struct rect rect = {0, task->rows.first, layout->width, task->rows.end - task->rows.first};
    struct band band = {
        {rect, 1, scratch_take_zeroed(scratch, (size_t)rect_area(rect), 1)},
        gaps->index.frames + starts[0],
        starts[1] - starts[0],
    };
    for (int i = 0; i < band.frame_count; i++) {
        struct rect part = rect_intersect(layout->frames[band.frames[i]].target, rect);
        for (int y = part.y; y < part.y + part.height; y++)
            memset(patch_at(band.is_taken, part.x, y), 1, (size_t)part.width);
    }
    if (gaps->albedo)
        extrude_again(gaps, &band, scratch);
    for (int y = task->rows.first; y < task->rows.end; y++)
        copy_the_rest(gaps, band.is_taken, y);
}

static bool run_task(void *context, struct task *task, struct diag *diag)
{
    const struct gaps *gaps = context;
    return scratch_run(&gaps->scene->scratches[task->worker], fill_band,
                       &(struct gaps_task){gaps, task}, diag);
}

/* Telling whether a frame is extruded takes all of its border. */
static void need_albedo(const struct gaps *gaps, struct step *step)
{
    const struct scene *scene = gaps->scene;
    const struct band_index *index = &gaps->index;
    struct row_range *rows =
        pipeline_alloc(scene->pipeline, (size_t)index->band_count, sizeof *rows);
    for (int band = 0; rows && band < index->band_count; band++) {
        int first = band * index->band_rows, end = first + index->band_rows;
        for (int i = index->starts[band]; i < index->starts[band + 1]; i++) {
            struct rect rect =
                rect_grow(scene->layout->frames[index->frames[i]].target, WIDEST_EXTRUSION);
            first = min_int(first, rect.y);
            end = max_int(end, rect.y + rect.height);
        }
        rows[band] = (struct row_range){max_int(first, 0), min_int(end, scene->layout->height)};
    }
    if (rows)
        step_needs_rows(step, scene->maps[MAP_ALBEDO].step, rows);
}

struct layer gaps_add(const struct scene *scene, struct finish *finish, struct layer picture)
{
    const struct layout *layout = scene->layout;
    struct gaps *gaps =
        layout_has_gaps(layout) ? pipeline_alloc(scene->pipeline, 1, sizeof *gaps) : NULL;
    if (!gaps)
        return picture;
    *gaps = (struct gaps){scene, finish, picture.window,
                          .albedo = layout->pad ? NULL : scene->maps[MAP_ALBEDO].window};
    int band_rows = pipeline_band_rows(layout->width);
    if (!band_index_build(&gaps->index, scene, layout->height, band_rows, BANDS_OF_TARGET,
                          WIDEST_EXTRUSION))
        return picture;
    struct step *step = pipeline_add(scene->pipeline, &(struct step_plan){
                                                          .name = "gaps",
                                                          .height = layout->height,
                                                          .band_rows = band_rows,
                                                          .output = picture.window,
                                                          .run = run_task,
                                                          .context = gaps,
                                                      });
    step_needs(step, picture.step, WIDEST_EXTRUSION);
    if (gaps->albedo)
        need_albedo(gaps, step);
    return (struct layer){.window = picture.window, .step = step};
}
