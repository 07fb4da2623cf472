/* Each map's row is made as four planes of floats from 0 to 1, and then stored as it is wanted. */
#include "codec/exr/maps.h"

#include <stdlib.h>

#include "base/memory.h"
#include "codec/exr/stand_in.h"
#include "image/convert.h"
#include "image/oklab.h"

#define SHORTEST_NORMAL 1e-3f

enum { ALPHA = 3, SPARE = 4, PLANE_COUNT = 7 };

struct exr_map {
    struct row_source source;
    struct exr_passes *passes;
    enum map_role role;
    int next_row;
    struct stand_in stand_in; /* of an albedo */
    float *planes[PLANE_COUNT];
    float room[];
};

static void load_pass(const struct exr_map *map, enum exr_pass pass, float *const *planes)
{
    for (int i = 0; i < 3; i++)
        exr_channel_row(map->passes->values[pass][i], map->next_row, planes[i]);
}

static void fill(float *values, int count, float value)
{
    EACH (i, count)
        values[i] = value;
}

/* NULL if there are none. */
static const float *distances_of(const struct exr_map *map)
{
    const float *all = map->passes->distances;
    return all ? all + (size_t)map->next_row * (size_t)map->source.width : NULL;
}

/* A pixel that is mostly sky has a little diffuse colour, which alone would be a dark fringe. */
KERNEL(static, blacken_sky, (float *values, const float *distances, const float *alpha, int count),
       (values, distances, alpha, count))
{
    EACH (i, count)
        values[i] = choose((distances[i] >= DISTANCE_OF_NOTHING) & (alpha[i] >= 1), 0, values[i]);
}

KERNEL(static, unpremultiply, (float *values, const float *alpha, int count, bool encodes),
       (values, alpha, count, encodes))
{
    EACH (i, count)
        values[i] = sat(values[i] / max_float(min_float(alpha[i], 1), TINY));
    if (encodes) {
        EACH (i, count)
            values[i] = srgb_of_linear(values[i]);
    }
}

static void encode_colors(const struct exr_map *map)
{
    if (map->passes->primaries.differ)
        primaries_convert(&map->passes->primaries, map->planes, map->source.width);
    for (int i = 0; i < 3; i++)
        unpremultiply(map->planes[i], map->planes[ALPHA], map->source.width, true);
}

static void make_albedo(const struct exr_map *map)
{
    const struct exr_passes *passes = map->passes;
    bool has_diffuse = exr_has_pass(passes, PASS_DIFFUSE);
    load_pass(map, has_diffuse ? PASS_DIFFUSE : PASS_LIT, map->planes);
    if (has_diffuse && exr_has_pass(passes, PASS_LIT)) {
        load_pass(map, PASS_LIT, map->planes + SPARE);
        for (int i = 0; passes->distances && i < 3; i++)
            blacken_sky(map->planes[i], distances_of(map), map->planes[ALPHA], passes->width);
        stand_in_apply(&map->stand_in, map->planes, map->planes + SPARE, map->planes[ALPHA],
                       passes->width);
    }
    encode_colors(map);
}

/* Where there is no normal, the map is clear. */
KERNEL(static, turn_normals, (float *const *planes, int count, struct camera camera),
       (planes, count, camera))
{
    float *xs = planes[0], *ys = planes[1], *zs = planes[2], *alpha = planes[ALPHA];
    const float *right = camera.world_to_view[0], *up = camera.world_to_view[1];
    const float *back = camera.world_to_view[2];
    EACH (i, count) {
        float x = xs[i], y = ys[i], z = zs[i], length = sqrtf(x * x + y * y + z * z);
        float scale = 0.5f / max_float(length, TINY);
        alpha[i] = choose(length > SHORTEST_NORMAL, 1, 0);
        xs[i] = 0.5f + (right[0] * x + right[1] * y + right[2] * z) * scale;
        ys[i] = 0.5f + (up[0] * x + up[1] * y + up[2] * z) * scale;
        zs[i] = 0.5f + (back[0] * x + back[1] * y + back[2] * z) * scale;
    }
}

static void make_normals(const struct exr_map *map)
{
    load_pass(map, PASS_NORMAL, map->planes);
    if (!map->passes->normals_are_encoded)
        turn_normals(map->planes, map->source.width, map->passes->scene.camera);
}

static void make_grey(const struct exr_map *map)
{
    const struct scene *scene = &map->passes->scene;
    const float *distances = distances_of(map);
    float *grey = map->planes[0];
    int width = map->source.width;
    if (map->role == MAP_DEPTH && distances) {
        for (int x = 0; x < width; x++)
            grey[x] =
                (distances[x] - scene->nearest) / max_float(scene->farthest - scene->nearest, TINY);
    } else if (map->role == MAP_OCCLUSION && distances) {
        memcpy(grey, map->passes->occlusion + (size_t)map->next_row * width, width * sizeof *grey);
    } else {
        exr_channel_row(map->passes->values[exr_pass_of(map->role)][0], map->next_row, grey);
        if (map->role != MAP_DEPTH)
            unpremultiply(grey, map->planes[ALPHA], width, false);
    }
    for (int i = 1; i < 3; i++)
        memcpy(map->planes[i], grey, (size_t)width * sizeof *grey);
}

KERNEL(static, split_numbers, (float *const *planes, const float *numbers, int count),
       (planes, numbers, count))
{
    for (int channel = 0; channel < 3; channel++) {
        float *values = planes[channel];
        EACH (i, count)
            values[i] = channel_of((uint32_t)(int)numbers[i], channel);
    }
}

static void make_planes(const struct exr_map *map)
{
    const struct exr_passes *passes = map->passes;
    if (passes->alpha)
        exr_channel_row(passes->alpha, map->next_row, map->planes[ALPHA]);
    else
        fill(map->planes[ALPHA], passes->width, 1);
    if (map->role == MAP_ALBEDO) {
        make_albedo(map);
    } else if (map->role == MAP_NORMAL) {
        make_normals(map);
    } else if (map->role == MAP_MATERIAL && passes->material_numbers) {
        split_numbers(map->planes, passes->material_numbers + (size_t)map->next_row * passes->width,
                      passes->width);
    } else if (map->role == MAP_MATERIAL || map->role == MAP_EMISSION) {
        load_pass(map, exr_pass_of(map->role), map->planes);
        encode_colors(map);
    } else {
        make_grey(map);
    }
    if (!map->source.has_alpha)
        fill(map->planes[ALPHA], passes->width, 1);
}

INLINE uint32_t to_deep(float value)
{
    return (uint32_t)(int)(sat(value) * 65535 + 0.5f);
}

KERNEL(static, store, (uint32_t * words, float *const *planes, int count, bool is_deep),
       (words, planes, count, is_deep))
{
    const float *r = planes[0], *g = planes[1], *b = planes[2], *alpha = planes[ALPHA];
    if (!is_deep) {
        EACH (i, count)
            words[i] = pixel_of(r[i], g[i], b[i], alpha[i]);
        return;
    }
    EACH (i, count) {
        words[2 * i] = to_deep(r[i]) | to_deep(g[i]) << 16;
        words[2 * i + 1] = to_deep(b[i]) | to_deep(alpha[i]) << 16;
    }
}

static void read_row(const struct exr_map *map, uint8_t *row)
{
    enum pixel_format format = map->source.format;
    int width = map->source.width;
    if (format == PIXEL_GRAY_FLOAT) {
        memcpy(row, distances_of(map), (size_t)width * sizeof(float));
        return;
    }
    bool is_rgba = pixel_describe(format).channels == 4;
    void *pixels = is_rgba ? (void *)row : map->planes[SPARE];
    make_planes(map);
    store(pixels, map->planes, width, format != PIXEL_RGBA8);
    if (!is_rgba)
        convert_row(row, format, pixels, PIXEL_RGBA16, width);
}

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct exr_map *map = (struct exr_map *)source;
    (void)diag;
    for (int i = 0; i < count; i++, map->next_row++)
        read_row(map, rows[i]);
    return true;
}

static void close_source(struct row_source *source)
{
    exr_passes_release(((struct exr_map *)source)->passes);
    free(source);
}

bool exr_has_map(const struct exr_passes *passes, enum map_role role)
{
    return exr_has_pass(passes, exr_pass_of(role)) ||
           (role == MAP_ALBEDO && exr_has_pass(passes, PASS_LIT)) ||
           (role == MAP_DEPTH && passes->distances) ||
           (role == MAP_OCCLUSION && passes->occlusion) ||
           (role == MAP_MATERIAL && passes->material_numbers);
}

struct row_source *exr_map_open(struct exr_passes *passes, enum map_role role, struct diag *diag)
{
    size_t width = (size_t)passes->width;
    struct exr_map *map = memory_zeroed(1, sizeof *map + PLANE_COUNT * width * sizeof(float), diag);
    if (!map)
        return NULL;
    map->source = (struct row_source){
        .name = passes->name,
        .width = passes->width,
        .height = passes->height,
        .has_alpha = role == MAP_NORMAL || (role == MAP_ALBEDO && passes->alpha),
        .is_deep = role != MAP_MATERIAL,
        .scene = &passes->scene,
        .format = PIXEL_RGBA8,
        .read = read_rows,
        .close = close_source,
    };
    map->passes = passes;
    map->role = role;
    for (int i = 0; i < PLANE_COUNT; i++)
        map->planes[i] = map->room + width * i;
    if (role == MAP_ALBEDO && exr_has_pass(passes, PASS_DIFFUSE) && exr_has_pass(passes, PASS_LIT))
        stand_in_measure(&map->stand_in, passes);
    passes->users++;
    return &map->source;
}
