#include "render/surface/normals.h"

#include "image/rgba8.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/barriers.h"
#include "render/surface/curvature.h"
#include "render/surface/generate.h"
#include "render/surface/maps.h"

/* Below this, a stored vector is mid-grey give or take rounding, and points nowhere. */
#define SHORTEST_SQUARED 1e-3f

/* Which stored channel is x, and which way each axis points. */
struct axes {
    bool is_swapped;
    float x_sign, y_sign;
};

static struct axes axes_of(const struct tile *tile)
{
    float red = tile->look->normal.red == RED_LEFT ? -1 : 1;
    float green = tile->render->convention.green_is_down ? -1 : 1;
    enum turn turn =
        tile->render->convention.is_left_upright ? TURN_NONE : tile->frame_state->frame->turn;
    red *= turn & TURN_MIRRORS_X ? -1 : 1;
    green *= turn & TURN_MIRRORS_Y ? -1 : 1;
    return turn & TURN_SWAPS ? (struct axes){true, -green, -red} : (struct axes){false, red, green};
}

INLINE void decode_as(float *const *normal, struct patch map, struct axes axes, bool is_deep,
                      bool reads_z)
{
    float *from_red = normal[axes.is_swapped ? Y : X],
          *from_green = normal[axes.is_swapped ? X : Y];
    float *z = normal[Z], middle = is_deep ? 32767.5f : 127.5f;
    float red_gain = (axes.is_swapped ? axes.y_sign : axes.x_sign) / middle;
    float green_gain = (axes.is_swapped ? axes.x_sign : axes.y_sign) / middle;
    const uint32_t *words = map.values;
    int count = rect_area(map.rect);
    EACH (i, count) {
        struct stored_normal stored = stored_normal_at(words, i, is_deep);
        float a = choose(stored.is_present, (stored.red - middle) * red_gain, 0);
        float b = choose(stored.is_present, (stored.green - middle) * green_gain, 0);
        float flat = a * a + b * b;
        if (reads_z) {
            z[i] = choose(stored.is_present, (stored.blue - middle) * (1 / middle), 1);
        } else {
            /* One root serves both cases: z, or the length of a vector that is too long. */
            float root = sqrtf(choose(flat > 1, flat, 1 - flat));
            float shrink = 1 / choose(flat > 1, root, 1);
            z[i] = choose(flat > 1, 0, root);
            a *= shrink;
            b *= shrink;
        }
        from_red[i] = a;
        from_green[i] = b;
    }
}

KERNEL(static, decode, (float *const *normal, struct patch map, struct axes axes, bool reads_z),
       (normal, map, axes, reads_z))
{
    bool is_deep = map.size == pixel_bytes(PIXEL_RGBA16);
    if (is_deep && reads_z)
        decode_as(normal, map, axes, true, true);
    else if (is_deep)
        decode_as(normal, map, axes, true, false);
    else if (reads_z)
        decode_as(normal, map, axes, false, true);
    else
        decode_as(normal, map, axes, false, false);
}

/* Scales x and y, and makes the vectors unit again. One that is too short faces the viewer. */
KERNEL(static, normalise,
       (float *const *to, float *const *from, int count, float strength, float shortest),
       (to, from, count, strength, shortest))
{
    float *to_x = to[X], *to_y = to[Y], *to_z = to[Z];
    const float *from_x = from[X], *from_y = from[Y], *from_z = from[Z];
    EACH (i, count) {
        float x = from_x[i] * strength, y = from_y[i] * strength, z = from_z[i];
        float squared = x * x + y * y + z * z, scale = 1 / sqrtf(max_float(squared, shortest));
        to_x[i] = choose(squared > shortest, x * scale, 0);
        to_y[i] = choose(squared > shortest, y * scale, 0);
        to_z[i] = choose(squared > shortest, z * scale, 1);
    }
}

const struct raster *normals_raster(const struct render *render)
{
    if (raster_exists(&render->generated))
        return &render->generated;
    return &render->maps[render->normals == NORMALS_FROM_DEPTH ? MAP_DEPTH : MAP_NORMAL];
}

int normals_halo(const struct render *render)
{
    return render->normals > NORMALS_FROM_MAP ? generate_halo(render) : 0;
}

void normals_read(const struct tile *tile, struct rect rect, float *normal[3])
{
    const struct normal_params *params = &tile->look->normal;
    bool from_map = tile->render->normals == NORMALS_FROM_MAP;
    /* In perspective, a surface can be seen and still face away from the camera's axis. */
    bool reads_z = params->z == Z_READ || tile->render->camera.has_rotation;
    int count = rect_area(rect);
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = from_map ? scratch_floats(tile->scratch, count)
                                : scratch_filled(tile->scratch, count, axis == Z);
    struct scratch_mark mark = scratch_mark(tile->scratch);
    if (from_map)
        decode(normal, tile_read(tile, &tile->render->maps[MAP_NORMAL], rect), axes_of(tile),
               reads_z);
    else if (tile->render->normals != NORMALS_FLAT)
        generate_slopes(tile, rect, normal[X], normal[Y]);
    if (!from_map || reads_z || params->strength != 1)
        normalise(normal, normal, count, params->strength, SHORTEST_SQUARED);
    scratch_release(tile->scratch, mark);
}

static float smooth_sigma(const struct render *render, const struct frame_state *frame_state)
{
    return render->normals == NORMALS_FLAT
               ? 0
               : size_of(render->look->normal.smooth, frame_state->basis);
}

static int smooth_normals_halo(const struct render *render, const struct frame_state *frame_state)
{
    float sigma = smooth_sigma(render, frame_state);
    return normals_halo(render) + (sigma > 0 ? blur_halo(sigma) + BARRIERS_HALO : 0) +
           curvature_reach(render->look, frame_state);
}

/* The creases of an inflation are there to be rounded off. */
static bool has_hard_edges(const struct tile *tile)
{
    return tile->render->normals != NORMALS_INFLATED;
}

static bool has_barriers(const struct tile *tile)
{
    return has_hard_edges(tile) || tile_has(tile, MAP_MATERIAL);
}

/* The sum of the weights is not needed: making the result unit divides it out. */
static void read_weighted(const struct tile *tile, const void *context, struct rect rect,
                          float **planes)
{
    (void)context;
    struct rect around = rect_grow(rect, has_barriers(tile) ? BARRIERS_HALO : 0);
    normals_read(tile, around, planes);
    if (has_barriers(tile)) {
        planes[3] = barriers_find(tile, around, has_hard_edges(tile) ? planes : NULL);
        for (int c = 0; c < 4; c++)
            planes[c] =
                patch_crop(tile->scratch, float_patch(around, planes[c]), rect, BEYOND_ZERO).values;
    }
    field_weigh(tile, rect, planes, 3);
}

const struct blur *smooth_normals_prepare(const struct tile *area, struct rect rect)
{
    float sigma = smooth_sigma(area->render, area->frame_state);
    if (sigma == 0)
        return NULL;
    struct blur_field field = {.channels = 3, .read = read_weighted};
    struct blur *blur = scratch_take(area->scratch, 1, sizeof *blur);
    rect = rect_grow(rect, curvature_reach(area->look, area->frame_state));
    *blur = has_barriers(area) ? blur_prepare_between(area, &field, sigma, rect)
                               : blur_prepare(area, &field, sigma, rect);
    return blur;
}

KERNEL(static, keep_sharp,
       (float *const *normal, float *const *sharp, const float *shares, int count),
       (normal, sharp, shares, count))
{
    float *to_x = normal[X], *to_y = normal[Y], *to_z = normal[Z];
    const float *sharp_x = sharp[X], *sharp_y = sharp[Y], *sharp_z = sharp[Z];
    EACH (i, count) {
        float x = mix(to_x[i], sharp_x[i], shares[i]), y = mix(to_y[i], sharp_y[i], shares[i]);
        float z = mix(to_z[i], sharp_z[i], shares[i]);
        float scale = choose(shares[i] > 0, 1 / sqrtf(max_float(x * x + y * y + z * z, TINY)), 1);
        to_x[i] = x * scale;
        to_y[i] = y * scale;
        to_z[i] = z * scale;
    }
}

void smooth_normals_read(const struct tile *tile, const struct blur *blur, struct rect rect,
                         float *normal[3])
{
    if (!blur) {
        normals_read(tile, rect, normal);
        return;
    }
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = scratch_floats(tile->scratch, rect_area(rect));
    struct scratch_mark mark = scratch_mark(tile->scratch);
    float *planes[3];
    blur_read(tile, blur, rect, planes);
    normalise(normal, planes, rect_area(rect), 1, TINY);
    const float *on_barriers = blur_read_barriers(tile, blur, rect);
    if (on_barriers) {
        normals_read(tile, rect, planes);
        keep_sharp(normal, planes, on_barriers, rect_area(rect));
    }
    scratch_release(tile->scratch, mark);
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_paints_from_normals(look);
}

static map_set reads(const struct look *look)
{
    return map_bit(MAP_NORMAL) |
           (length_is_zero(look->normal.smooth) ? 0 : map_bit(MAP_DEPTH) | map_bit(MAP_MATERIAL));
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->normal.smooth.share != 0 || look_needs_fresnel(look);
}

const struct stage smooth_stage = {
    .is_on = is_on,
    .reads = reads,
    .halo = smooth_normals_halo,
    .uses_basis = uses_basis,
};
