/* One red pixel is lost on a sheet that is scaled to fit a screen. So a large picture with few
 * changes is cut into square patches, and each patch that holds one is tinted all over. */
#include "diff/pixels/difference_map.h"

#include <string.h>

#include "image/pipeline/pipeline.h"

enum { PATCHES_ACROSS = 64, SMALLEST_PATCH = 8, LARGEST_PATCH = 64, FEW_IS_ONE_IN = 100 };

struct drawing {
    const struct difference_map *changes;
    int patch;
    bool tints_patches;
    struct palette palette;
    uint8_t inks[2][CHANGE_END][4]; /* RGBA for each value: plain, and in a tinted patch */
    struct row_window window;
};

static void add_ink(struct drawing *drawing, bool tinted, int mark, int red, int green, int blue)
{
    const uint8_t ink[4] = {red, green, blue, 255};
    memcpy(drawing->inks[tinted][mark], ink, sizeof ink);
    memcpy(drawing->palette.colors[drawing->palette.count++], ink, 3);
}

static void mix_inks(struct drawing *drawing)
{
    for (int mark = 0; mark < CHANGE_GREYS; mark++) {
        int grey = mark == 0 ? 16 : 38 + 3 * mark;
        add_ink(drawing, false, mark, grey, grey + 2, grey + 6);
        add_ink(drawing, true, mark, grey / 2 + 84, grey / 2 + 16, grey / 2 + 32);
    }
    add_ink(drawing, false, CHANGE_TOLERATED, 190, 150, 40);
    add_ink(drawing, false, CHANGE_FOUND, 255, 45, 85);
    add_ink(drawing, false, CHANGE_UNMATCHED, 50, 130, 255);
    for (int mark = CHANGE_GREYS; mark < CHANGE_END; mark++)
        memcpy(drawing->inks[true][mark], drawing->inks[false][mark], 4);
}

static bool holds_change(const struct difference_map *changes, struct row_range rows, int x,
                         int width)
{
    for (int y = rows.first; y < rows.end; y++)
        if (memchr(difference_map_row(changes, y) + x, CHANGE_FOUND, (size_t)width))
            return true;
    return false;
}

static void draw_patch(const struct drawing *drawing, struct row_range rows, int left, int width)
{
    bool tinted = drawing->tints_patches && holds_change(drawing->changes, rows, left, width);
    for (int y = rows.first; y < rows.end; y++) {
        const uint8_t *changes = difference_map_row(drawing->changes, y);
        uint8_t *pixels = drawing->window.rows[y];
        for (int x = left; x < left + width; x++)
            memcpy(pixels + 4 * x, drawing->inks[tinted][changes[x]], 4);
    }
}

/* A strip is one row of patches. */
static bool draw_strip(void *context, struct task *task, struct diag *diag)
{
    (void)diag;
    const struct drawing *drawing = context;
    int width = drawing->changes->width;
    for (int x = 0; x < width; x += drawing->patch)
        draw_patch(drawing, task->rows, x, min_int(drawing->patch, width - x));
    return true;
}

bool difference_map_draw(const struct difference_map *changes, struct row_sink *sink, int threads,
                         struct diag *diag)
{
    int width = changes->width, height = changes->height;
    int patch = max_int(width, height) / PATCHES_ACROSS;
    struct drawing drawing = {
        .changes = changes,
        .patch = clamp_int(patch, SMALLEST_PATCH, LARGEST_PATCH),
        .tints_patches =
            patch >= SMALLEST_PATCH && changes->changed < width * height / FEW_IS_ONE_IN,
    };
    mix_inks(&drawing);
    if (!window_init(&drawing.window, width, height, PIXEL_RGBA8, drawing.patch, diag))
        return false;

    threads = pipeline_useful_threads(width, height, threads);
    struct sink_header header = {
        .width = width, .height = height, .palette = &drawing.palette, .workers = threads};
    struct node_plan plan = {
        .name = "draw",
        .height = height,
        .strip_rows = drawing.patch,
        .output = &drawing.window,
        .run = draw_strip,
        .context = &drawing,
    };
    struct pipeline *pipeline = pipeline_new(diag);
    pipeline_add_sink(pipeline, pipeline_add(pipeline, &plan), sink, &header);
    bool ok = pipeline_run(pipeline, threads, NULL);
    window_free(&drawing.window);
    return ok;
}
