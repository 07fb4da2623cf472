/* A normal is compared with those a little way off, since from pixel to pixel a large form turns by
 * less than a map's rounding. The lesser turn of two opposite sides counts, so that the edge of a
 * flat face is no curve. */
#include "render/surface/curvature.h"

#include "image/rgba8.h"
#include "render/needs.h"
#include "render/surface/normals.h"

enum { MOST_REACH = 32 };

#define REACH 0.01f /* of the basis */

/* Chords between two normals. */
#define ROUNDING 0.012f
#define OTHER_SURFACE 0.9f

int curvature_reach(const struct look *look, const struct frame_state *frame_state)
{
    return look_needs_fresnel(look)
               ? clamp_int(round_int(REACH * frame_state->basis), 1, MOST_REACH)
               : 0;
}

KERNEL(static, keep_least_turn,
       (float *least, float *const *own, float *const *other, const uint32_t *albedo, int count),
       (least, own, other, albedo, count))
{
    const float *x = own[X], *y = own[Y], *z = own[Z];
    const float *other_x = other[X], *other_y = other[Y], *other_z = other[Z];
    EACH (i, count) {
        float turn =
            square(x[i] - other_x[i]) + square(y[i] - other_y[i]) + square(z[i] - other_z[i]);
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

static void compare_with(const struct surface *surface, const struct blur *smoothing, int dx,
                         int dy, float *turns)
{
    const struct tile *tile = surface->tile;
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct rect moved = rect_move(surface->rect, dx, dy);
    float *other[3];
    smooth_normals_read(tile, smoothing, moved, other);
    keep_least_turn(turns, surface->normal, other,
                    tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], moved).values,
                    surface->count);
    scratch_release(tile->scratch, mark);
}

const float *curvature_find(const struct surface *surface, const struct blur *smoothing)
{
    const struct frame_state *frame_state = surface->tile->frame_state;
    int reach = curvature_reach(surface->tile->look, frame_state);
    float *curved = surface_filled(surface, 0);
    for (int axis = X; axis <= Y; axis++) {
        float *turns = surface_filled(surface, OTHER_SURFACE);
        int dx = axis == X ? reach : 0, dy = reach - dx;
        compare_with(surface, smoothing, dx, dy, turns);
        compare_with(surface, smoothing, -dx, -dy, turns);
        keep_most_curved(curved, turns, surface->count,
                         ROUNDING * min_float(reach / (REACH * frame_state->basis), 1));
    }
    return curved;
}
