/* Puts the stages of a look together into one pipeline. */
#include "render/render.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/memory.h"
#include "render/art.h"
#include "render/finish/ramps.h"
#include "render/frames/basis.h"
#include "render/frames/borders.h"
#include "render/frames/gutters.h"
#include "render/light/materials.h"
#include "render/light/position.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/albedo.h"
#include "render/surface/normal_convention.h"
#include "render/survey/key.h"
#include "render/survey/outlined.h"
#include "render/tiling/occupancy.h"
#include "render/tiling/pass.h"

static int threads_for(const struct bake *bake)
{
    return pipeline_useful_threads(bake->layout->width, bake->layout->height, bake->threads);
}

bool render_pad(const struct bake *bake, int *pad, struct diag *diag)
{
    const struct auto_length *asked = &bake->look->frames.pad;
    *pad = 0;
    if (!asked->is_auto && length_is_zero(asked->length))
        return true;
    if (!key_apply(bake, diag) || !basis_measure(bake, diag))
        return false;
    for (int i = 0; i < bake->layout->frame_count; i++) {
        float basis = basis_of(bake, &bake->layout->frames[i]);
        *pad = max_int(*pad, asked->is_auto
                                 ? stages_pad_needed(bake->look, art_map_set(bake->art), basis)
                                 : round_int(size_of(asked->length, basis)));
    }
    return true;
}

static bool uses_map(const struct bake *bake, enum map_role role)
{
    const struct map_source *maps = bake->art->maps;
    return maps[role].source && render_uses_map(bake->look, role, maps[MAP_NORMAL].source);
}

static bool choose_normals(struct render *render, const struct bake *bake, struct diag *diag)
{
    enum normal_missing missing = bake->look->normal.missing;
    if (uses_map(bake, MAP_NORMAL)) {
        render->normals = NORMALS_FROM_MAP;
        return normal_convention_find(bake, &render->convention, diag);
    }
    if (missing == MISSING_FLAT || !render_uses_map(bake->look, MAP_NORMAL, false))
        return true;
    if (missing == MISSING_ERROR)
        return diag_fail(diag, "%s: has no normal map; name one with -n, or change normal.missing",
                         art_albedo(bake->art)->name);
    render->normals = uses_map(bake, MAP_DEPTH) ? NORMALS_FROM_DEPTH : NORMALS_INFLATED;
    diag_note(diag, "has no normal map, so normals are generated from its %s",
              render->normals == NORMALS_FROM_DEPTH ? "depth map" : "silhouette");
    return true;
}

static bool make_frame_states(struct render *render, const struct bake *bake, struct diag *diag)
{
    const struct layout *layout = render->layout;
    render->frame_states =
        memory_zeroed((size_t)layout->frame_count, sizeof *render->frame_states, diag);
    for (int i = 0; render->frame_states && i < layout->frame_count; i++) {
        struct frame_state *frame_state = &render->frame_states[i];
        frame_state->frame = &layout->frames[i];
        frame_state->art = frame_art(frame_state->frame);
        frame_state->padded = rect_grow(frame_state->art, layout->pad);
        frame_state->basis = basis_of(bake, frame_state->frame);
    }
    return render->frame_states != NULL;
}

static void add_maps(struct render *render, const struct bake *bake, struct diag *diag)
{
    struct art *art = bake->art;
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        render_feed_paint(render, &render->maps[role]);
        if (uses_map(bake, role))
            render->maps[role] = (struct raster){
                .window = &art->windows[role],
                .node = art_add_map(art, role, render->pipeline),
                .is_input = true,
            };
    }
    if (!art->maps[MAP_DEPTH].source &&
        ((bake->look->shadows.cast && look_needs_lights(bake->look)) ||
         (bake->look->fog.strength != 0 && look_shows_screens(bake->look))))
        diag_note(diag, "has no depth map, so it gets no cast shadows and no fog");
    render->camera = maps_camera(art->maps);
    if (source_has_distances(art->maps[MAP_DEPTH].source))
        render->depth_scene = art->maps[MAP_DEPTH].source->scene;
    else if (uses_map(bake, MAP_DEPTH) && bake->look->depth.range[1] > 1)
        diag_note(diag, "its depth map runs from 0 to 1, so a depth.range beyond that is ignored");
    render->stored_albedo = render->maps[MAP_ALBEDO];
    render->has_alpha = art_albedo(art)->has_alpha;
    render->white_is_near =
        art->maps[MAP_DEPTH].white_is_near || bake->look->depth.far == FAR_BLACK;
    render->depth_is_deep = uses_map(bake, MAP_DEPTH) && art->maps[MAP_DEPTH].source->is_deep;
    albedo_plan(render);
    lights_turn_to_view(render, diag);
    materials_plan(
        render, uses_map(bake, MAP_MATERIAL) ? art->maps[MAP_MATERIAL].source->scene : NULL, diag);
}

static struct raster add_stages(struct render *render, struct finish *finish)
{
    stages_add(render);
    return gutters_add(render, finish, finish_add(render, finish, render->picture));
}

/* Before the zoom, which scales them. */
static struct image_metrics output_metrics(const struct bake *bake)
{
    const struct output_params *output = &bake->look->output;
    struct image_metrics metrics =
        metrics_padded(art_albedo(bake->art)->metrics, bake->layout->pad);
    if (output->dpi > 0) {
        metrics.density[0] = metrics.density[1] = (double)output->dpi / output->zoom;
        metrics.is_ratio = false;
    }
    return metrics;
}

static bool run(struct render *render, const struct bake *bake, struct finish *finish,
                struct row_sink *sink, struct diag *diag)
{
    finish->header = (struct sink_header){
        .width = render->layout->width,
        .height = render->layout->height,
        .tags = art_albedo(bake->art)->tags,
        .workers = render->threads,
        .metrics = output_metrics(bake),
    };
    render->pipeline = pipeline_new(diag);
    add_maps(render, bake, diag);
    borders_add(render, bake);
    occupancy_add(render);
    struct raster picture = add_stages(render, finish);
    pipeline_add_sink(render->pipeline, finish_describe(render, finish, picture), sink,
                      &finish->header);
    return pipeline_run(render->pipeline, render->threads, bake->times);
}

static void render_free(struct render *render)
{
    for (int i = 0; render->frame_states && i < render->layout->frame_count; i++)
        frame_state_free(&render->frame_states[i]);
    for (int i = 0; render->scratches && i < render->threads; i++)
        scratch_free(&render->scratches[i]);
    free(render->frame_states);
    free(render->scratches);
    free(render->ramps);
}

bool render_bake(const struct bake *bake, struct row_sink *sink, struct diag *diag)
{
    struct render render = {
        .look = bake->look,
        .files = bake->files,
        .layout = bake->layout,
        .map_set = art_map_set(bake->art),
        .threads = threads_for(bake),
        .tile_width = bake->tile_width,
        .tile_height = bake->tile_height,
    };
    struct finish finish;
    render.scratches = memory_zeroed((size_t)render.threads, sizeof *render.scratches, diag);
    bool succeeded =
        render.scratches && key_apply(bake, diag) && basis_measure(bake, diag) &&
        finish_init(&finish, bake, sink, diag) &&
        ramps_find(&render.ramps, bake, &finish.swatches, diag) &&
        survey_outlined(bake, &render.is_outlined, diag) && choose_normals(&render, bake, diag) &&
        make_frame_states(&render, bake, diag) && run(&render, bake, &finish, sink, diag);
    render_free(&render);
    return succeeded;
}
