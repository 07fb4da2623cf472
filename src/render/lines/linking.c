#include "render/lines/linking.h"

#include "render/lines/bridges.h"
#include "render/lines/edge_response.h"
#include "render/lines/hysteresis.h"
#include "render/lines/painted_strokes.h"
#include "render/tiling/pass.h"

struct linking {
    const struct line_params *line;
    struct raster edgels;
};

/* The other operators leave none. */
static bool closes_gaps(const struct line_params *line)
{
    return line_fills_strokes(line) && line->edge_operator != OPERATOR_PIXEL && !line_is_step(line);
}

/* How far the steps after hysteresis read. */
static int mending_halo(const struct line_params *line, const struct frame_state *frame_state)
{
    return (closes_gaps(line) ? BRIDGES_HALO : 0) +
           (line_fills_strokes(line) ? painted_strokes_halo(line, frame_state) : 0);
}

static int linking_halo(const struct render *render, const struct frame_state *frame_state,
                        const void *context)
{
    const struct linking *linking = context;
    (void)render;
    return hysteresis_halo(linking->line, frame_state) + mending_halo(linking->line, frame_state);
}

static int linking_rows(const struct render *render, const struct frame_state *frame_state,
                        const void *context)
{
    const struct linking *linking = context;
    (void)render;
    return max_int(hysteresis_area_rows(linking->line, frame_state),
                   2 * mending_halo(linking->line, frame_state));
}

static const void *link_area(const struct tile *area, const void *context)
{
    const struct linking *linking = context;
    const struct line_params *line = linking->line;
    struct rect around = rect_grow(area->rect, mending_halo(line, area->frame_state));
    struct patch *edgels = scratch_take(area->scratch, 1, sizeof *edgels);
    *edgels = hysteresis_read(area, line, &linking->edgels, around);
    if (bytes_range(*edgels).most == 0)
        return NULL;
    if (line_fills_strokes(line))
        painted_strokes_fill(area, line, *edgels);
    if (closes_gaps(line))
        *edgels = bridges_add(area->scratch, *edgels, tile_read_alpha(area, around));
    return edgels;
}

static struct patch linked_tile(const struct tile *tile, const void *context, const void *edgels)
{
    (void)tile;
    (void)context;
    return edgels ? *(const struct patch *)edgels : (struct patch){0};
}

struct raster linking_add(const struct render *render, const struct line_params *line,
                          struct raster edgels)
{
    bool reads_albedo = line_fills_strokes(line);
    if (!hysteresis_is_on(line) && !reads_albedo)
        return edgels;
    struct linking *linking =
        pass_keep_context(render, &(struct linking){line, edgels}, sizeof *linking);
    if (!linking)
        return (struct raster){0};
    return pass_add(
        render, &(struct pass){
                    .name = "link",
                    .context = linking,
                    .inputs = {&linking->edgels, reads_albedo ? &render->maps[MAP_ALBEDO] : NULL},
                    .halo = linking_halo,
                    .area_rows = linking_rows,
                    .prepare = link_area,
                    .run = linked_tile,
                    .format = PIXEL_GRAY8,
                });
}
