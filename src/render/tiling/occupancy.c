#include "render/tiling/occupancy.h"

#include "base/kernel.h"
#include "image/rgba8.h"

enum { CELL_WIDTH = 8, CELL_HEIGHT = 4, RUN = 64 * CELL_WIDTH };

KERNEL(static, mark_cells, (uint8_t * cells, uint8_t *const *rows, int row_count, int width),
       (cells, rows, row_count, width))
{
    const uint32_t *lines[CELL_HEIGHT];
    for (int y = 0; y < CELL_HEIGHT; y++)
        lines[y] = (const uint32_t *)rows[min_int(y, row_count - 1)];
    for (int first = 0; first < width; first += RUN) {
        uint8_t alphas[RUN] = {0};
        int run = min_int(RUN, width - first);
        EACH (x, run) {
            uint32_t any = 0;
            for (int y = 0; y < CELL_HEIGHT; y++)
                any |= lines[y][first + x];
            alphas[x] = (uint8_t)byte_of(any, 3);
        }
        for (int x = 0; x < run; x += CELL_WIDTH) {
            uint64_t eight;
            memcpy(&eight, alphas + x, sizeof eight);
            *cells++ = eight != 0;
        }
    }
}

/* A strip's height is a multiple of a cell's. */
static bool mark_strip(void *context, struct task *task, struct diag *diag)
{
    const struct render *render = context;
    const struct row_window *albedo = render->stored_albedo.window;
    (void)diag;
    for (int y = task->rows.first; y < task->rows.end; y += CELL_HEIGHT)
        mark_cells(render->occupancy.cells + y / CELL_HEIGHT * render->occupancy.columns,
                   albedo->rows + y, task->rows.end - y, albedo->width);
    return true;
}

void occupancy_add(struct render *render)
{
    const struct raster *albedo = &render->stored_albedo;
    struct occupancy *occupancy = &render->occupancy;
    if (!render->has_alpha || !raster_exists(albedo))
        return;
    occupancy->columns = divide_up(albedo->window->width, CELL_WIDTH);
    occupancy->cells = pipeline_alloc(render->pipeline, (size_t)occupancy->columns,
                                      (size_t)divide_up(albedo->window->height, CELL_HEIGHT));
    struct node_plan plan = {.name = "occupancy",
                             .height = albedo->window->height,
                             .strip_rows = albedo->window->block_rows,
                             .run = mark_strip,
                             .context = render};
    occupancy->raster =
        (struct raster){.node = pipeline_add(render->pipeline, &plan), .is_input = true};
    node_needs(occupancy->raster.node, albedo->node, 0);
}

static bool any_is_marked(const struct occupancy *occupancy, struct rect cells)
{
    uint8_t any = 0;
    for (int y = cells.y; y < cells.y + cells.height; y++)
        for (int x = cells.x; x < cells.x + cells.width; x++)
            any |= occupancy->cells[y * occupancy->columns + x];
    return any;
}

static struct rect cells_of(struct rect rect)
{
    int x = rect.x / CELL_WIDTH, y = rect.y / CELL_HEIGHT;
    return (struct rect){x, y, divide_up(rect.x + rect.width, CELL_WIDTH) - x,
                         divide_up(rect.y + rect.height, CELL_HEIGHT) - y};
}

/* The box round the first marked cells from the left, up to a gap of that many columns. */
static struct rect first_cluster(const struct occupancy *occupancy, struct rect cells, int gap,
                                 bool *is_last)
{
    struct rect box = {cells.x, cells.y, 0, cells.height};
    int x = cells.x, end = cells.x + cells.width;
    for (; x < end && (box.width == 0 || x < box.x + box.width + gap); x++) {
        if (!any_is_marked(occupancy, (struct rect){x, cells.y, 1, cells.height}))
            continue;
        box.x = box.width ? box.x : x;
        box.width = x + 1 - box.x;
    }
    *is_last = x == end;
    for (; box.width && !any_is_marked(occupancy, (struct rect){box.x, box.y, box.width, 1});
         box.y++)
        box.height--;
    while (box.width &&
           !any_is_marked(occupancy, (struct rect){box.x, box.y + box.height - 1, box.width, 1}))
        box.height--;
    return box;
}

/* The box round the first cluster of art in `rect`, which is a part of the input sheet. */
static struct rect first_art(const struct stretches *stretches, struct rect rect, bool *is_last)
{
    const struct occupancy *occupancy = &stretches->render->occupancy;
    if (!occupancy->cells || rect_is_empty(rect))
        return rect;
    int gap = divide_up(stretches->least_gap + 2 * stretches->spread, CELL_WIDTH);
    struct rect cells = first_cluster(occupancy, cells_of(rect), gap, is_last);
    return rect_intersect(rect,
                          (struct rect){cells.x * CELL_WIDTH, cells.y * CELL_HEIGHT,
                                        cells.width * CELL_WIDTH, cells.height * CELL_HEIGHT});
}

struct rect stretches_take(struct stretches *stretches, struct rect *busy)
{
    struct rect taken = *busy = stretches->left;
    int spread = stretches->spread;
    if (spread != SPREAD_ANYWHERE && !stretches->frame_state->wraps) {
        const struct frame *frame = stretches->frame_state->frame;
        int pad = stretches->render->layout->pad;
        int dx = frame->target.x + pad - frame->source.x,
            dy = frame->target.y + pad - frame->source.y;
        struct rect near =
            rect_intersect(rect_move(rect_grow(taken, spread), -dx, -dy), frame->source);
        bool is_last = true;
        struct rect art = rect_move(first_art(stretches, near, &is_last), dx, dy);
        if (!is_last) /* the next stretch then no longer comes near this art */
            taken.width = min_int(art.x + art.width + spread - taken.x, taken.width);
        *busy = rect_is_empty(art) ? art : rect_intersect(rect_grow(art, spread), taken);
    }
    stretches->left.x += taken.width;
    stretches->left.width -= taken.width;
    return taken;
}
