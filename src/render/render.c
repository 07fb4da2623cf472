/* Puts the stages of a look together into one pipeline. */
#include "render/render.h"

#include <stdlib.h>

#include "base/memory.h"
#include "render/art.h"
#include "render/frames/basis.h"
#include "render/frames/borders.h"
#include "render/frames/gutters.h"
#include "render/finish/glow.h"
#include "render/surface/inflate.h"
#include "render/lines/edge_map.h"
#include "base/maths.h"
#include "render/paint.h"
#include "render/light/shadows.h"
#include "render/surface/normal_convention.h"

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
    if (!basis_measure(bake, threads_for(bake), diag))
        return false;
    for (int i = 0; i < bake->layout->frame_count; i++) {
        float basis = basis_of(bake, &bake->layout->frames[i]);
        *pad = max_int(*pad, asked->is_auto ? edges_room_needed(bake->look, basis)
                                            : round_int(size_of(asked->length, basis)));
    }
    return true;
}

static bool uses_map(const struct bake *bake, enum map_role role)
{
    const struct art_map *maps = bake->art->maps;
    return maps[role].source && render_uses_map(bake->look, role, maps[MAP_NORMAL].source);
}

static bool choose_normals(struct scene *scene, const struct bake *bake, struct diag *diag)
{
    enum normal_missing missing = bake->look->normal.missing;
    if (uses_map(bake, MAP_NORMAL)) {
        scene->normals = NORMALS_FROM_MAP;
        return survey_normals(bake, &scene->convention, diag);
    }
    if (missing == MISSING_FLAT || !render_uses_map(bake->look, MAP_NORMAL, false))
        return true;
    if (missing == MISSING_ERROR)
        return diag_fail(diag, "%s: has no normal map; name one with -n, or change normal.missing",
                         art_albedo(bake->art)->name);
    scene->normals = uses_map(bake, MAP_DEPTH) ? NORMALS_FROM_DEPTH : NORMALS_INFLATED;
    diag_note(diag, "has no normal map, so normals are generated from its %s",
              scene->normals == NORMALS_FROM_DEPTH ? "depth map" : "silhouette");
    return true;
}

static bool make_canvases(struct scene *scene, const struct bake *bake, struct diag *diag)
{
    const struct layout *layout = scene->layout;
    scene->canvases = memory_zeroed((size_t)layout->frame_count, sizeof *scene->canvases, diag);
    for (int i = 0; scene->canvases && i < layout->frame_count; i++) {
        struct canvas *canvas = &scene->canvases[i];
        canvas->frame = &layout->frames[i];
        canvas->art = frame_art(canvas->frame);
        canvas->room = rect_grow(canvas->art, layout->pad);
        canvas->basis = basis_of(bake, canvas->frame);
    }
    return scene->canvases != NULL;
}

static void add_maps(struct scene *scene, const struct bake *bake, struct diag *diag)
{
    struct art *art = bake->art;
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        if (uses_map(bake, role))
            scene->maps[role] = (struct layer){
                .window = &art->windows[role],
                .step = art_add_map(art, role, scene->pipeline),
                .is_input = true,
            };
    }
    if (!art->maps[MAP_DEPTH].source && (bake->look->shadows.cast || bake->look->fog.strength != 0))
        diag_note(diag, "has no depth map, so it gets no cast shadows and no fog");
    scene->has_alpha = art_albedo(art)->has_alpha;
    scene->white_is_near = art->maps[MAP_DEPTH].white_is_near || bake->look->depth.far == FAR_BLACK;
    scene->depth_is_deep = uses_map(bake, MAP_DEPTH) && art->maps[MAP_DEPTH].source->is_deep;
}

static struct layer add_stages(struct scene *scene, struct finish *finish)
{
    edges_add(scene);
    if (scene->normals == NORMALS_INFLATED)
        scene->inflation = inflate_add(scene);
    scene->shadows = shadows_add(scene);
    marks_add(scene);
    struct layer picture = paint_add(scene);
    picture = glow_add(scene, picture);
    picture = finish_add(scene, finish, picture);
    return gaps_add(scene, finish, picture);
}

static bool run(struct scene *scene, const struct bake *bake, struct finish *finish,
                struct row_sink *sink, struct diag *diag)
{
    finish->header = (struct sink_header){
        .width = scene->layout->width,
        .height = scene->layout->height,
        .tags = art_albedo(bake->art)->tags,
        .workers = scene->threads,
    };
    scene->pipeline = pipeline_new(diag);
    add_maps(scene, bake, diag);
    struct layer picture = add_stages(scene, finish);
    pipeline_add_sink(scene->pipeline, finish_describe(scene, finish, picture), sink,
                      &finish->header);
    return pipeline_run(scene->pipeline, scene->threads, bake->times);
}

static void scene_free(struct scene *scene)
{
    for (int i = 0; scene->canvases && i < scene->layout->frame_count; i++) {
        free(scene->canvases[i].inflation.values);
        free(scene->canvases[i].shadows.values);
    }
    for (int i = 0; scene->scratches && i < scene->threads; i++)
        scratch_free(&scene->scratches[i]);
    free(scene->canvases);
    free(scene->scratches);
}

bool render_bake(const struct bake *bake, struct row_sink *sink, struct diag *diag)
{
    struct scene scene = {
        .look = bake->look,
        .files = bake->files,
        .layout = bake->layout,
        .threads = threads_for(bake),
        .tile_width = bake->tile_width,
        .tile_height = bake->tile_height,
    };
    struct finish finish;
    scene.scratches = memory_zeroed((size_t)scene.threads, sizeof *scene.scratches, diag);
    bool succeeded = scene.scratches && basis_measure(bake, scene.threads, diag) &&
                     finish_init(&finish, bake, sink, scene.threads, diag) &&
                     choose_normals(&scene, bake, diag) && make_canvases(&scene, bake, diag) &&
                     run(&scene, bake, &finish, sink, diag);
    scene_free(&scene);
    return succeeded;
}
