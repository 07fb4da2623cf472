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

struct decoding {
    float *from_red, *from_green, *z;
    float red_gain, green_gain;
};

/* Where z is not read, it is what x and y leave of a unit. */
INLINE void decode_as(struct decoding to, struct patch map, bool is_deep, bool reads_z)
{
    float middle = is_deep ? 32767.5f : 127.5f;
    float red_gain = to.red_gain / middle, green_gain = to.green_gain / middle;
    const uint32_t *words = map.values;
    int count = rect_area(map.rect);
    EACH (i, count) {
        struct stored_normal stored = stored_normal_at(words, i, is_deep);
        float a = choose(stored.is_present, (stored.red - middle) * red_gain, 0);
        float b = choose(stored.is_present, (stored.green - middle) * green_gain, 0);
        to.from_red[i] = a;
        to.from_green[i] = b;
        to.z[i] = reads_z ? choose(stored.is_present, (stored.blue - middle) * (1 / middle), 1)
                          : 1 - (a * a + b * b);
    }
}

INLINE void shorten(float *a, float *b, float *z, int count)
{
    EACH (i, count) {
        float scale = choose(z[i] < 0, 1 / sqrtf(max_float(square(a[i]) + square(b[i]), 1)), 1);
        a[i] *= scale;
        b[i] *= scale;
        z[i] = max_float(z[i], 0);
    }
}

/* From the squares of z to z. Few vectors are too long, and only their runs pay for a division. */
INLINE void take_roots(struct decoding to, int count)
{
    enum { RUN = 64 };
    for (int first = 0; first < count; first += RUN) {
        int run = min_int(RUN, count - first), signs = 0;
        float *z = to.z + first;
        for (int i = 0; i < run; i++)
            signs |= bits_of(z[i]);
        if (signs < 0)
            shorten(to.from_red + first, to.from_green + first, z, run);
        EACH (i, run)
            z[i] = sqrtf(z[i]);
    }
}

KERNEL(static, decode, (float *const *normal, struct patch map, struct axes axes, bool reads_z),
       (normal, map, axes, reads_z))
{
    struct decoding to =
        axes.is_swapped
            ? (struct decoding){normal[Y], normal[X], normal[Z], axes.y_sign, axes.x_sign}
            : (struct decoding){normal[X], normal[Y], normal[Z], axes.x_sign, axes.y_sign};
    bool is_deep = map.size == pixel_bytes(PIXEL_RGBA16);
    if (is_deep && reads_z)
        decode_as(to, map, true, true);
    else if (is_deep)
        decode_as(to, map, true, false);
    else if (reads_z)
        decode_as(to, map, false, true);
    else
        decode_as(to, map, false, false);
    if (!reads_z)
        take_roots(to, rect_area(map.rect));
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

static void take_planes(struct scratch *scratch, int count, float *normal[3])
{
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = scratch_floats(scratch, count);
}

static void decode_map(const struct tile *tile, struct patch map, float *const *normal)
{
    const struct normal_params *params = &tile->look->normal;
    /* In perspective, a surface can be seen and still face away from the camera's axis. */
    bool reads_z = params->z == Z_READ || tile->render->camera.has_rotation;
    decode(normal, map, axes_of(tile), reads_z);
    if (reads_z || params->strength != 1)
        normalise(normal, normal, rect_area(map.rect), params->strength, SHORTEST_SQUARED);
}

static void generate(const struct tile *tile, struct rect rect, float *normal[3])
{
    int count = rect_area(rect);
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = scratch_filled(tile->scratch, count, axis == Z);
    struct scratch_mark mark = scratch_mark(tile->scratch);
    if (tile->render->normals != NORMALS_FLAT)
        generate_slopes(tile, rect, normal[X], normal[Y]);
    normalise(normal, normal, count, tile->look->normal.strength, SHORTEST_SQUARED);
    scratch_release(tile->scratch, mark);
}

void normals_read(const struct tile *tile, struct rect rect, float *normal[3])
{
    if (tile->render->normals != NORMALS_FROM_MAP) {
        generate(tile, rect, normal);
        return;
    }
    take_planes(tile->scratch, rect_area(rect), normal);
    struct scratch_mark mark = scratch_mark(tile->scratch);
    decode_map(tile, tile_read(tile, &tile->render->maps[MAP_NORMAL], rect), normal);
    scratch_release(tile->scratch, mark);
}

/* The same for some pixels of `rect`. */
static void normals_pick(const struct tile *tile, struct rect rect, struct picks picks,
                         float *normal[3])
{
    struct scratch *scratch = tile->scratch;
    if (tile->render->normals == NORMALS_FROM_MAP) {
        take_planes(scratch, picks.count, normal);
        struct patch map = tile_read(tile, &tile->render->maps[MAP_NORMAL], rect);
        decode_map(tile, picks_gather(scratch, picks, map), normal);
        return;
    }
    generate(tile, rect, normal);
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = picks_gather_plane(scratch, picks, rect, normal[axis]);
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
    normals_read(tile, rect, planes);
    if (has_barriers(tile))
        planes[3] = barriers_find(tile, rect, has_hard_edges(tile) ? planes : NULL);
    field_weigh(tile, rect, planes, 3);
}

const struct blur *smooth_normals_prepare(const struct tile *area, struct rect rect)
{
    float sigma = smooth_sigma(area->render, area->frame_state);
    if (sigma == 0)
        return NULL;
    struct blur_field field = {3, read_weighted, .margin = has_barriers(area) ? BARRIERS_HALO : 0};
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
        float scale = 1 / sqrtf(max_float(x * x + y * y + z * z, TINY));
        to_x[i] = x * scale;
        to_y[i] = y * scale;
        to_z[i] = z * scale;
    }
}

static void sharpen_barriers(const struct tile *tile, const struct blur *blur, struct rect rect,
                             float *const *normal)
{
    struct on_barriers on = blur_read_barriers(tile, blur, rect);
    if (on.picks.count == 0)
        return;
    float *sharp[3], *picked[3];
    normals_pick(tile, rect, on.picks, sharp);
    for (int axis = X; axis <= Z; axis++)
        picked[axis] = picks_gather_plane(tile->scratch, on.picks, rect, normal[axis]);
    keep_sharp(picked, sharp, on.shares, on.picks.count);
    for (int axis = X; axis <= Z; axis++)
        picks_scatter(on.picks, float_patch(rect, normal[axis]), picked[axis]);
}

void smooth_normals_read(const struct tile *tile, const struct blur *blur, struct rect rect,
                         float *normal[3])
{
    if (!blur) {
        normals_read(tile, rect, normal);
        return;
    }
    take_planes(tile->scratch, rect_area(rect), normal);
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct patch sums[3];
    for (int axis = X; axis <= Z; axis++)
        sums[axis] = blur_covering(tile, blur, axis, rect);
    for (int y = 0; y < rect.height; y++) {
        float *to[3], *from[3];
        for (int axis = X; axis <= Z; axis++) {
            to[axis] = normal[axis] + y * rect.width;
            from[axis] = patch_at(sums[axis], rect.x, rect.y + y);
        }
        normalise(to, from, rect.width, 1, TINY);
    }
    sharpen_barriers(tile, blur, rect, normal);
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
