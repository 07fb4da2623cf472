/* A normal is compared with those a little way off, since from pixel to pixel a large form turns by
 * less than a map's rounding. The lesser turn of two opposite sides counts, so that the edge of a
 * flat face is no curve. */
#include "render/surface/curvature.h"

#include "image/rgba8.h"
#include "render/kernels/pyramid.h"
#include "render/kernels/spans.h"
#include "render/needs.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

enum { MOST_REACH = 32 };

#define REACH 0.007f /* of the basis */

/* Sines of the angle between two normals. */
#define ROUNDING 0.011f
#define OTHER_SURFACE 0.5724f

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

/* Normals round the pixels that are tested. Smoothed ones may have any length, and have none on a
 * barrier. */
struct surroundings {
    struct patch albedo;
    float *normal[3]; /* over the same rectangle */
    int reach;
    float least_turn;
};

static struct surroundings surroundings_of(const struct tile *tile, const struct blur *smoothing,
                                           struct rect rect)
{
    const struct frame_state *frame_state = tile->frame_state;
    int reach = smoothing ? curvature_reach(tile->look, frame_state) : sharp_reach(frame_state);
    rect = rect_grow(rect, reach);
    struct surroundings around = {
        .albedo = tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect),
        .reach = reach,
        .least_turn = ROUNDING * min_float(reach / (REACH * frame_state->basis), 1),
    };
    for (int axis = X; smoothing && axis <= Z; axis++)
        around.normal[axis] =
            pyramid_repeat(tile->scratch, smoothing->planes[axis], smoothing->levels, rect).values;
    if (!smoothing)
        normals_read(tile, rect, around.normal);
    return around;
}

struct unit_normal {
    float x, y, z;
};

/* The square of the sine of the angle to the normal at i, for any length of that. It goes on rising
 * past a right angle. */
INLINE float turn_to(struct unit_normal own, const struct surroundings *around, int i, bool is_unit)
{
    float x = around->normal[X][i], y = around->normal[Y][i], z = around->normal[Z][i];
    float along = own.x * x + own.y * y + own.z * z, squared = along * fabsf(along);
    float turn = 1 - (is_unit ? squared : squared / (square(x) + square(y) + square(z) + TINY));
    return choose(is_visible(((const uint32_t *)around->albedo.values)[i]), turn, 1);
}

INLINE float turn_along(struct unit_normal own, const struct surroundings *around, int i, int step,
                        bool is_unit)
{
    float turn =
        min_float(turn_to(own, around, i + step, is_unit), turn_to(own, around, i - step, is_unit));
    return choose(turn < square(OTHER_SURFACE), turn, 0);
}

/* `own` are planes over `own_rect`. */
INLINE void measure_turns(float *turns, struct rect row, float *const *own, struct rect own_rect,
                          struct surroundings around, bool is_unit)
{
    int at = rect_index(own_rect, row.x, row.y),
        first = rect_index(around.albedo.rect, row.x, row.y);
    const float *x = own[X] + at, *y = own[Y] + at, *z = own[Z] + at;
    int steps[2] = {around.reach, around.reach * around.albedo.rect.width};
    for (int axis = X; axis <= Y; axis++) /* apart, to keep the loop's pointers in registers */
        EACH (i, row.width)
            turns[axis * row.width + i] = turn_along((struct unit_normal){x[i], y[i], z[i]},
                                                     &around, first + i, steps[axis], is_unit);
}

/* 0 on a plane, right up to its edges, and 1 on anything round. */
INLINE float roundness_at(const float *turns, int i, int count, float least_turn)
{
    return sat(sqrtf(max_of_three(turns[i], turns[count + i], 0)) * (1 / least_turn) - 1);
}

struct gate {
    const struct surface *surface;
    struct surroundings sharp, smooth;
    float *sharp_turns, *smooth_turns;
    float least;
};

KERNEL(static, keep_curved, (float *signal, struct rect row, const struct gate *gate),
       (signal, row, gate))
{
    struct gate g = *gate;
    measure_turns(g.sharp_turns, row, g.sharp.normal, g.sharp.albedo.rect, g.sharp, true);
    if (g.surface->smoothing)
        measure_turns(g.smooth_turns, row, g.surface->normal, g.surface->rect, g.smooth, false);
    float *kept = g.sharp_turns;
    EACH (i, row.width)
        kept[i] = roundness_at(g.sharp_turns, i, row.width, g.sharp.least_turn);
    if (g.surface->smoothing)
        EACH (i, row.width)
            kept[i] *= roundness_at(g.smooth_turns, i, row.width, g.smooth.least_turn);
    const float *alpha = g.surface->albedo[ALPHA] + rect_index(g.surface->rect, row.x, row.y);
    EACH (i, row.width)
        signal[i] *= choose((signal[i] > g.least) & (alpha[i] > 0), kept[i], 1);
}

/* Smoothing bends a plane near its edges, and bumps bend a floor, so both normals must agree. */
void curvature_gate(const struct surface *surface, float *signal, float least)
{
    const struct tile *tile = surface->tile;
    struct rect box = surface_bounds(surface, signal, least);
    if (rect_is_empty(box))
        return;
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct gate gate = {surface, surroundings_of(tile, NULL, box), .least = least,
                        .sharp_turns = scratch_floats(tile->scratch, 2 * box.width),
                        .smooth_turns = scratch_floats(tile->scratch, 2 * box.width)};
    if (surface->smoothing)
        gate.smooth = surroundings_of(tile, surface->smoothing, box);
    for (int y = box.y; y < box.y + box.height; y++) {
        float *row = signal + rect_index(surface->rect, box.x, y);
        for (struct plane_span span = {0}; span_next(&span, row, box.width, max_float(least, 0));)
            keep_curved(row + span.first, (struct rect){box.x + span.first, y, span.count, 1},
                        &gate);
    }
    scratch_release(tile->scratch, mark);
}
