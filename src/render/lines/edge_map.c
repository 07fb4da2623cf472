#include "render/lines/edge_map.h"

#include "base/maths.h"
#include "render/lines/edge_response.h"
#include "render/lines/ink.h"
#include "render/lines/linking.h"
#include "render/lines/thinning.h"
#include "render/surface/normals.h"
#include "render/tiling/pass.h"

/* The neighbourhood that lines[].calm looks at, as a sigma in widths of the line. */
#define CALM_WIDTHS 10.f

struct edge_pass {
    const struct line_params *line;
    struct raster responses; /* floats; only where lines[].calm needs them twice */
};

struct prepared {
    struct edge_detector detector;
    struct blur busyness;
};

static bool line_is_drawn(const struct look *look, const struct line_params *line,
                          const struct frame_state *frame_state)
{
    return basis_is_within(frame_state, line->min_basis, line->max_basis) &&
           ink_width(look, line->width, frame_state->basis) > 0;
}

static float calm_sigma(const struct look *look, const struct line_params *line,
                        const struct frame_state *frame_state)
{
    return min_float(CALM_WIDTHS * max_float(ink_width(look, line->width, frame_state->basis), 1),
                     LIMIT_RADIUS);
}

/* Texture responds everywhere, and a clean line only along itself. Responses are capped, so that
 * one strong line does not make its neighbourhood count as busy. */
KERNEL(static, cap_responses, (float *responses, float *visible, int count, float most),
       (responses, visible, count, most))
{
    EACH (i, count) {
        visible[i] = choose(responses[i] != 0, 1, 0);
        responses[i] = min_float(fabsf(responses[i]), most);
    }
}

static void read_busyness(const struct tile *tile, const void *context, struct rect rect,
                          float **planes)
{
    const struct edge_pass *edge_pass = context;
    planes[0] = tile_read_closed(tile, &edge_pass->responses, rect).values;
    planes[1] = scratch_floats(tile->scratch, rect_area(rect));
    cap_responses(planes[0], planes[1], rect_area(rect), edge_pass->line->threshold);
}

KERNEL(static, calm_down, (float *responses, const float *busyness, int count, float calm),
       (responses, busyness, count, calm))
{
    EACH (i, count) {
        float left = max_float(fabsf(responses[i]) - calm * busyness[i], 0);
        responses[i] = choose(responses[i] < 0, -left, left);
    }
}

static struct patch read_calmed(const struct tile *tile, const struct edge_pass *edge_pass,
                                const struct blur *blur, struct rect rect)
{
    struct patch responses = tile_read(tile, &edge_pass->responses, rect);
    float *busyness;
    blur_read_mean(tile, blur, rect, &busyness);
    calm_down(responses.values, busyness, rect_area(rect), edge_pass->line->calm);
    return responses;
}

static int marking_halo(const struct render *render, const struct frame_state *frame_state,
                        const void *context)
{
    const struct edge_pass *edge_pass = context;
    return max_int(THINNING_HALO, STEPS_HALO + 1) + normals_halo(render) +
           (raster_exists(&edge_pass->responses)
                ? blur_halo(calm_sigma(render->look, edge_pass->line, frame_state))
                : edge_response_halo(render, frame_state, edge_pass->line));
}

static int no_spread(const struct tile *area, const void *context)
{
    (void)area;
    (void)context;
    return 0;
}

static const void *prepare(const struct tile *area, const void *context)
{
    const struct edge_pass *edge_pass = context;
    if (!line_is_drawn(area->look, edge_pass->line, area->frame_state))
        return NULL;
    struct prepared *prepared = scratch_take(area->scratch, 1, sizeof *prepared);
    struct rect around = rect_grow(area->rect, 1);
    if (raster_exists(&edge_pass->responses))
        prepared->busyness =
            blur_prepare(area, &(struct blur_field){2, read_busyness, edge_pass},
                         calm_sigma(area->look, edge_pass->line, area->frame_state), around);
    else
        prepared->detector = edge_response_prepare(area, edge_pass->line, around);
    return prepared;
}

static struct patch response_tile(const struct tile *tile, const void *context, const void *state)
{
    const struct prepared *prepared = state;
    (void)context;
    if (!prepared || tile_is_clear(tile))
        return (struct patch){0};
    return edge_response_read(tile, &prepared->detector, tile->rect);
}

static const float *read_calming(const struct tile *tile, const struct edge_pass *edge_pass,
                                 const struct blur *blur)
{
    if (!raster_exists(&edge_pass->responses))
        return scratch_filled(tile->scratch, rect_area(tile->rect), 0);
    float *busyness;
    blur_read_mean(tile, blur, tile->rect, &busyness);
    plane_scale(busyness, edge_pass->line->calm, rect_area(tile->rect));
    return busyness;
}

static struct patch edge_tile(const struct tile *tile, const void *context, const void *state)
{
    const struct edge_pass *edge_pass = context;
    const struct prepared *prepared = state;
    const struct line_params *line = edge_pass->line;
    if (!prepared || tile_is_clear(tile))
        return (struct patch){0};
    if (line_is_step(line))
        return edges_of_steps(tile, line, read_calming(tile, edge_pass, &prepared->busyness));
    struct rect around = rect_grow(tile->rect, 1);
    struct patch responses = raster_exists(&edge_pass->responses)
                                 ? read_calmed(tile, edge_pass, &prepared->busyness, around)
                                 : edge_response_read(tile, &prepared->detector, around);
    return edges_thin(tile, line, responses);
}

/* Lists the rasters that the line is found in. Returns false if its source is absent. */
static bool list_sources(struct pass *pass, const struct render *render, enum line_source source)
{
    pass->inputs[0] = &render->maps[MAP_ALBEDO];
    if (source == SOURCE_NORMAL) {
        pass->inputs[1] = normals_raster(render);
        return render->normals != NORMALS_FLAT;
    }
    pass->inputs[1] = &render->maps[line_source_map(source)];
    return raster_exists(pass->inputs[1]);
}

static bool is_drawn_anywhere(const struct render *render, const struct line_params *line)
{
    for (int i = 0; i < render->layout->frame_count; i++)
        if (line_is_drawn(render->look, line, &render->frame_states[i]))
            return true;
    return false;
}

static struct raster add_raster(const struct render *render, const struct line_params *line)
{
    struct edge_pass *edge_pass =
        pass_keep_context(render, &(struct edge_pass){.line = line}, sizeof *edge_pass);
    struct pass pass = {.name = "lines",
                        .context = edge_pass,
                        .halo = marking_halo,
                        .spread = no_spread,
                        .prepare = prepare};
    if (!edge_pass || !is_drawn_anywhere(render, line) ||
        !list_sources(&pass, render, line->source))
        return (struct raster){0};
    if (line->calm > 0) {
        struct edge_pass *calmed = pass_keep_context(render, edge_pass, sizeof *edge_pass);
        if (!calmed)
            return (struct raster){0};
        pass.run = response_tile;
        pass.format = PIXEL_GRAY_FLOAT;
        calmed->responses = pass_add(render, &pass);
        pass.context = calmed;
        pass.inputs[line_is_step(line) ? 2 : 1] = &calmed->responses;
    }
    pass.run = edge_tile;
    pass.format = PIXEL_GRAY8;
    return linking_add(render, line, pass_add(render, &pass));
}

void edge_maps_add(struct render *render)
{
    const struct look *look = render->look;
    for (int i = 0; i < look->line_count; i++) {
        render->edgels[i] = add_raster(render, &look->lines[i]);
        render_feed_paint(render, &render->edgels[i]);
    }
}
