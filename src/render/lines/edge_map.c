#include "render/lines/edge_map.h"

#include "base/maths.h"
#include "render/kernels/half_floats.h"
#include "render/lines/busyness.h"
#include "render/lines/edge_response.h"
#include "render/lines/ink.h"
#include "render/lines/linking.h"
#include "render/lines/thinning.h"
#include "render/surface/normals.h"
#include "render/tiling/pass.h"

/* With lines[].calm, a first pass finds and counts the responses, and a second marks them. */
struct edge_pass {
    const struct line_params *line;
    const struct busyness *busyness; /* NULL without calm */
    struct raster responses;         /* of the first pass: half floats, or packed steps */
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

KERNEL(static, calm_down, (float *responses, const float *by, int count), (responses, by, count))
{
    EACH (i, count) {
        float left = max_float(fabsf(responses[i]) - by[i], 0);
        responses[i] = choose(responses[i] < 0, -left, left);
    }
}

static int marking_halo(const struct render *render, const struct frame_state *frame_state,
                        const void *context)
{
    const struct edge_pass *edge_pass = context;
    return max_int(THINNING_HALO, STEPS_HALO + 1) + normals_halo(render) +
           (raster_exists(&edge_pass->responses)
                ? busyness_halo(edge_pass->busyness, render->look, frame_state)
                : edge_response_halo(render, frame_state, edge_pass->line));
}

static const void *prepare(const struct tile *area, const void *context)
{
    const struct edge_pass *edge_pass = context;
    if (!line_is_drawn(area->look, edge_pass->line, area->frame_state))
        return NULL;
    struct prepared *prepared = scratch_take(area->scratch, 1, sizeof *prepared);
    struct rect around = rect_grow(area->rect, 1);
    if (raster_exists(&edge_pass->responses))
        prepared->busyness = busyness_prepare(edge_pass->busyness, area, around);
    else
        prepared->detector = edge_response_prepare(area, edge_pass->line, around);
    return prepared;
}

static struct patch response_tile(const struct tile *tile, const void *context, const void *state)
{
    const struct edge_pass *edge_pass = context;
    const struct prepared *prepared = state;
    if (!prepared)
        return (struct patch){0};
    struct patch responses, kept;
    if (line_is_step(edge_pass->line)) {
        kept = edge_steps_read(tile, &prepared->detector, &responses);
    } else {
        responses = edge_response_read(tile, &prepared->detector, tile->rect);
        kept = half_floats_pack(tile->scratch, responses);
    }
    busyness_count(edge_pass->busyness, tile, responses);
    return kept;
}

static const float *calm_read(const struct prepared *prepared, const struct tile *tile,
                              struct rect rect)
{
    float *calm;
    blur_read(tile, &prepared->busyness, rect, &calm);
    return calm;
}

static struct patch calmed_edge_tile(const struct tile *tile, const void *context,
                                     const void *state)
{
    const struct edge_pass *edge_pass = context;
    const struct prepared *prepared = state;
    const struct line_params *line = edge_pass->line;
    if (!prepared)
        return (struct patch){0};
    if (line_is_step(line))
        return edges_of_steps(tile, line, tile_read(tile, &edge_pass->responses, tile->rect),
                              calm_read(prepared, tile, tile->rect));
    struct patch responses = half_floats_unpack(
        tile->scratch, tile_read(tile, &edge_pass->responses, rect_grow(tile->rect, 1)));
    if (!edges_are_possible(line, responses))
        return (struct patch){0};
    calm_down(responses.values, calm_read(prepared, tile, responses.rect),
              rect_area(responses.rect));
    return edges_thin(tile, line, responses);
}

static struct patch find_edgels(const struct tile *tile, const struct edge_detector *detector)
{
    const struct line_params *line = detector->line;
    if (line_is_step(line))
        return edges_of_steps(tile, line, edge_steps_read(tile, detector, NULL),
                              scratch_filled(tile->scratch, rect_area(tile->rect), 0));
    return edges_thin(tile, line, edge_response_read(tile, detector, rect_grow(tile->rect, 1)));
}

static struct patch edge_tile(const struct tile *tile, const void *context, const void *state)
{
    const struct prepared *prepared = state;
    (void)context;
    if (!prepared)
        return (struct patch){0};
    struct edge_detector detector = prepared->detector;
    struct tile busy = *tile;
    busy.rect = edge_response_trim(tile, &detector);
    if (rect_is_empty(busy.rect))
        return (struct patch){0};
    struct patch found = find_edgels(&busy, &detector);
    if (rect_equal(busy.rect, tile->rect))
        return found;
    struct patch edgels = patch_zeroed(tile->scratch, tile->rect, 1);
    patch_paste_part(edgels, found, busy.rect);
    return edgels;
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
                        .spread = pass_length_zero,
                        .prepare = prepare};
    if (!edge_pass || !is_drawn_anywhere(render, line) ||
        !list_sources(&pass, render, line->source))
        return (struct raster){0};
    if (line->calm > 0) {
        edge_pass->busyness = busyness_new(render, line);
        struct edge_pass *calmed = pass_keep_context(render, edge_pass, sizeof *edge_pass);
        if (!calmed || !calmed->busyness)
            return (struct raster){0};
        pass.run = response_tile;
        pass.format = line_is_step(line) ? PIXEL_RGBA8 : PIXEL_GRAY16;
        calmed->responses = pass_add(render, &pass);
        pass.context = calmed;
        pass.area_rows = pass_length_zero; /* the halo of calm is only waited for */
        pass.inputs[1] = &calmed->responses;
    }
    pass.run = line->calm > 0 ? calmed_edge_tile : edge_tile;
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
