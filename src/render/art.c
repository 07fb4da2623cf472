#include "render/art.h"

#include <omp.h>
#include <stdlib.h>

#include "base/memory.h"
#include "image/resample.h"
#include "render/surface/deep_albedo.h"

static enum pixel_format format_for(enum map_role role, const struct row_source *source)
{
    if (role == MAP_DEPTH && source_has_distances(source))
        return PIXEL_GRAY_FLOAT;
    switch (role) {
    case MAP_DEPTH:
    case MAP_OCCLUSION:
    case MAP_SPECULAR:
        return source->has_alpha ? PIXEL_RGBA16 : PIXEL_GRAY16;
    case MAP_NORMAL:
    case MAP_MATERIAL:
        return source->is_deep ? PIXEL_RGBA16 : PIXEL_RGBA8;
    default:
        return PIXEL_RGBA8;
    }
}

static enum resample_kind resampling_for(enum map_role role)
{
    return role == MAP_NORMAL     ? RESAMPLE_NORMALS
           : role == MAP_MATERIAL ? RESAMPLE_NEAREST
                                  : RESAMPLE_SMOOTH;
}

/* True if some scale, with its results rounded to whole pixels, makes one size of the other. */
static bool have_same_shape(const struct row_source *a, const struct row_source *b)
{
    int64_t skew = llabs((int64_t)a->width * b->height - (int64_t)a->height * b->width);
    return 2 * skew < max_int(a->width + a->height, b->width + b->height);
}

static bool open_map(struct art *art, enum map_role role, struct diag *diag)
{
    const struct row_source *albedo = art_albedo(art);
    struct row_source **map = &art->maps[role].source;
    enum pixel_format format = format_for(role, *map);
    (*map)->format = format;
    if ((*map)->width != albedo->width || (*map)->height != albedo->height) {
        if (!have_same_shape(*map, albedo))
            return diag_fail(diag, "%s: is %dx%d, but %s is %dx%d; export both in the same shape",
                             (*map)->name, (*map)->width, (*map)->height, albedo->name,
                             albedo->width, albedo->height);
        *map = resample_open(*map, albedo->width, albedo->height, resampling_for(role), diag);
    }
    bool is_deep_albedo = role == MAP_ALBEDO && albedo->is_deep;
    if (is_deep_albedo)
        *map = deep_albedo_open(*map, diag);
    if (!*map || !window_init(&art->windows[role], albedo->width, albedo->height, format,
                              pipeline_strip_rows(albedo->width), diag))
        return false;
    art->windows[role].shared_arena = &art->arena;
    art->windows[role].has_remainders = is_deep_albedo;
    art->windows[role].keeps_rows = art->reusable;
    return true;
}

struct art *art_open(const struct map_source maps[MAP_ROLE_COUNT], bool reusable, struct diag *diag)
{
    struct art *art = memory_zeroed(1, sizeof *art, diag);
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        if (art)
            art->maps[role] = maps[role];
        else
            source_close(maps[role].source);
    }
    if (!art)
        return NULL;
    art->reusable = reusable;
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        if (maps[role].source && !open_map(art, role, diag)) {
            art_close(art);
            return NULL;
        }
    }
    return art;
}

void art_close(struct art *art)
{
    for (int role = 0; art && role < MAP_ROLE_COUNT; role++) {
        source_close(art->maps[role].source);
        window_free(&art->windows[role]);
    }
    if (art)
        arena_free(&art->arena);
    free(art);
}

static const char *const node_names[MAP_ROLE_COUNT] = {
    "decode albedo",    "decode normal",   "decode depth",    "decode emission",
    "decode occlusion", "decode specular", "decode material",
};

bool art_read_ahead(const struct bake *bake, enum map_role role, int end, struct diag *diag)
{
    struct row_source *source = bake->art->maps[role].source;
    struct row_window *window = &bake->art->windows[role];
    int first = window->end;
    if (end <= first)
        return true;
    double start = omp_get_wtime();
    bool succeeded = window_extend(window, end, diag) &&
                     source->read(source, window->rows + first, window->end - first, diag);
    node_times_add(bake->times, node_names[role], omp_get_wtime() - start);
    return succeeded;
}

struct node *art_add_map(struct art *art, enum map_role role, struct pipeline *pipeline)
{
    return pipeline_add_source(pipeline, node_names[role], art->maps[role].source,
                               &art->windows[role]);
}

bool art_read_all(const struct bake *bake, int threads, struct diag *diag)
{
    struct art *art = bake->art;
    struct pipeline *pipeline = pipeline_new(diag);
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        art->windows[role].keeps_rows = true;
        if (art->maps[role].source)
            art_add_map(art, role, pipeline);
    }
    bool succeeded = pipeline_run(pipeline, threads, bake->times);
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        art->windows[role].keeps_rows = art->reusable;
    return succeeded;
}
