/* A normal is compared with those a little way off, since from pixel to pixel a large form turns by
 * less than a map's rounding. The lesser turn of two opposite sides counts, so that the edge of a
 * flat face is no curve. */
#include "render/surface/curvature.h"

#include "image/rgba8.h"
#include "render/kernels/pyramid.h"
#include "render/needs.h"
#include "render/surface/normals.h"

enum { MOST_REACH = 32 };

#define REACH 0.007f /* of the basis */

/* Chords between two normals. */
#define ROUNDING 0.011f
#define OTHER_SURFACE 0.6f

static int sharp_reach(const struct frame_state *frame_state)
{
    return clamp_int(round_int(REACH * frame_state->basis), 1, MOST_REACH);
}

int curvature_reach(const struct look *look, const struct frame_state *frame_state)
{
    if (!look_needs_fresnel(look))
        return 0;
    /* It must leave the pixel's own cell of the smoothed normals, which is less than a sigma. */
    return max_int(sharp_reach(frame_state),
                   ceil_int(size_of(look->normal.smooth, frame_state->basis)));
}

/* The other normals may have any length, and have none on a barrier. */
KERNEL(static, keep_least_turn,
       (float *least, float *const *own, float *const *other, const uint32_t *albedo, int count),
       (least, own, other, albedo, count))
{
    const float *x = own[X], *y = own[Y], *z = own[Z];
    const float *other_x = other[X], *other_y = other[Y], *other_z = other[Z];
    EACH (i, count) {
        float length = sqrtf(square(other_x[i]) + square(other_y[i]) + square(other_z[i]));
        float along = x[i] * other_x[i] + y[i] * other_y[i] + z[i] * other_z[i];
        float turn = max_float(2 - 2 * along / max_float(length, TINY), 0); /* the chord, squared */
        least[i] = min_float(least[i], choose(is_visible(albedo[i]), turn, OTHER_SURFACE));
    }
}

KERNEL(static, keep_most_curved, (float *curved, const float *turns, int count, float least),
       (curved, turns, count, least))
{
    EACH (i, count)
        curved[i] = max_float(curved[i], choose(turns[i] < square(OTHER_SURFACE),
                                                sat(sqrtf(turns[i]) / least - 1), 0));
}

/* `smoothing` is NULL for the sharp normals. */
static void compare_with(const struct tile *tile, const struct blur *smoothing, struct rect moved,
                         float *const *own, float *turns)
{
    struct scratch_mark mark = scratch_mark(tile->scratch);
    float *other[3];
    for (int axis = X; smoothing && axis <= Z; axis++)
        other[axis] =
            pyramid_repeat(tile->scratch, smoothing->planes[axis], smoothing->levels, moved).values;
    if (!smoothing)
        normals_read(tile, moved, other);
    keep_least_turn(turns, own, other,
                    tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], moved).values,
                    rect_area(moved));
    scratch_release(tile->scratch, mark);
}

/* 0 on a plane, right up to its edges, and 1 on anything round. */
static float *curvature_of(const struct tile *tile, const struct blur *smoothing, struct rect rect,
                           float *const *own)
{
    const struct frame_state *frame_state = tile->frame_state;
    int reach = smoothing ? curvature_reach(tile->look, frame_state) : sharp_reach(frame_state);
    int count = rect_area(rect);
    float *curved = scratch_filled(tile->scratch, count, 0);
    for (int axis = X; axis <= Y; axis++) {
        float *turns = scratch_filled(tile->scratch, count, OTHER_SURFACE);
        int dx = axis == X ? reach : 0, dy = reach - dx;
        compare_with(tile, smoothing, rect_move(rect, dx, dy), own, turns);
        compare_with(tile, smoothing, rect_move(rect, -dx, -dy), own, turns);
        keep_most_curved(curved, turns, count,
                         ROUNDING * min_float(reach / (REACH * frame_state->basis), 1));
    }
    return curved;
}

/* Smoothing bends a plane near its edges, and bumps bend a floor, so both normals must agree. */
static const float *curvature_over(const struct surface *surface, struct rect rect)
{
    const struct tile *tile = surface->tile;
    float *own[3];
    normals_read(tile, rect, own);
    float *curved = curvature_of(tile, NULL, rect, own);
    if (!surface->smoothing)
        return curved;
    for (int axis = X; axis <= Z; axis++)
        own[axis] = patch_crop(tile->scratch, float_patch(surface->rect, surface->normal[axis]),
                               rect, BEYOND_ZERO)
                        .values;
    plane_multiply(curved, curvature_of(tile, surface->smoothing, rect, own), rect_area(rect));
    return curved;
}

KERNEL(static, mark_columns, (int *is_above, const float *signal, struct rect rect, float least),
       (is_above, signal, rect, least))
{
    for (int y = 0; y < rect.height; y++, signal += rect.width)
        EACH (x, rect.width)
            is_above[x] |= signal[x] > least;
}

KERNEL(static, scale_above, (float *signal, const float *by, int count, float least),
       (signal, by, count, least))
{
    EACH (i, count)
        signal[i] *= choose(signal[i] > least, by[i], 1);
}

void curvature_gate(const struct surface *surface, float *signal, float least)
{
    struct rect all = surface->rect;
    int *is_above = scratch_take_zeroed(surface->tile->scratch, (size_t)all.width, sizeof(int));
    mark_columns(is_above, signal, all, least);
    int first = 0, end = all.width;
    while (first < end && !is_above[first])
        first++;
    while (first < end && !is_above[end - 1])
        end--;
    if (first == end)
        return;
    const float *curved =
        curvature_over(surface, (struct rect){all.x + first, all.y, end - first, all.height});
    for (int y = 0; y < all.height; y++)
        scale_above(signal + y * all.width + first, curved + y * (end - first), end - first, least);
}
