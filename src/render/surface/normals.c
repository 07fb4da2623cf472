#include "render/surface/normals.h"

#include "image/rgba8.h"
#include "render/needs.h"
#include "render/stages.h"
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
    if (turn == TURN_CLOCKWISE)
        return (struct axes){true, -green, red};
    if (turn == TURN_ANTICLOCKWISE)
        return (struct axes){true, green, -red};
    return (struct axes){false, red, green};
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
    return normals_halo(render) + (sigma > 0 ? blur_halo(sigma) : 0);
}

/* The sum of the weights is not needed: making the result unit divides it out. */
static void read_weighted(const struct tile *tile, const void *context, struct rect rect,
                          float **planes)
{
    (void)context;
    normals_read(tile, rect, planes);
    field_weigh(tile, rect, planes, 3);
}

const struct blur *smooth_normals_prepare(const struct tile *area, struct rect rect)
{
    float sigma = smooth_sigma(area->render, area->frame_state);
    if (sigma == 0)
        return NULL;
    struct blur *blur = scratch_take(area->scratch, 1, sizeof *blur);
    *blur =
        blur_prepare(area, &(struct blur_field){.channels = 3, .read = read_weighted}, sigma, rect);
    return blur;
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
    float *blurred[3];
    blur_read(tile, blur, rect, blurred);
    normalise(normal, blurred, rect_area(rect), 1, TINY);
    scratch_release(tile->scratch, mark);
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_paints_from_normals(look);
}

static map_set reads(const struct look *look)
{
    (void)look;
    return map_bit(MAP_NORMAL);
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->normal.smooth.share != 0;
}

const struct stage smooth_stage = {
    .is_on = is_on,
    .reads = reads,
    .halo = smooth_normals_halo,
    .uses_basis = uses_basis,
};
