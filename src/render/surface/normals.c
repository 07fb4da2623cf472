#include "render/surface/normals.h"

#include "image/rgba8.h"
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

KERNEL(extern, normals_make_unit,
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
        normals_make_unit(normal, normal, rect_area(map.rect), params->strength, SHORTEST_SQUARED);
}

static void generate(const struct tile *tile, struct rect rect, float *normal[3])
{
    int count = rect_area(rect);
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = scratch_filled(tile->scratch, count, axis == Z);
    struct scratch_mark mark = scratch_mark(tile->scratch);
    if (tile->render->normals != NORMALS_FLAT)
        generate_slopes(tile, rect, normal[X], normal[Y]);
    normals_make_unit(normal, normal, count, tile->look->normal.strength, SHORTEST_SQUARED);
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

void normals_pick(const struct tile *tile, struct rect rect, struct picks picks, float *normal[3])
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
