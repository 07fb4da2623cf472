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

/* The chord to the normal at i, squared. */
INLINE float turn_to(struct unit_normal own, const struct surroundings *around, int i)
{
    float x = around->normal[X][i], y = around->normal[Y][i], z = around->normal[Z][i];
    float length = sqrtf(square(x) + square(y) + square(z));
    float along = own.x * x + own.y * y + own.z * z;
    return choose(is_visible(((const uint32_t *)around->albedo.values)[i]),
                  max_float(2 - 2 * along / max_float(length, TINY), 0), OTHER_SURFACE);
}

INLINE float curvature_along(struct unit_normal own, const struct surroundings *around, int i,
                             int step)
{
    float turn = min_float(turn_to(own, around, i + step), turn_to(own, around, i - step));
    return choose(turn < square(OTHER_SURFACE), sat(sqrtf(turn) / around->least_turn - 1), 0);
}

/* Multiplies a part of a row by 0 on a plane, right up to its edges, and by 1 on anything round.
 * `own` are planes over `own_rect`. */
KERNEL(static, keep_curved,
       (float *kept, struct rect row, float *const *own, struct rect own_rect,
        struct surroundings around),
       (kept, row, own, own_rect, around))
{
    int at = rect_index(own_rect, row.x, row.y),
        first = rect_index(around.albedo.rect, row.x, row.y);
    const float *x = own[X] + at, *y = own[Y] + at, *z = own[Z] + at;
    int down = around.reach * around.albedo.rect.width;
    EACH (i, row.width) {
        struct unit_normal normal = {x[i], y[i], z[i]};
        kept[i] *= max_float(curvature_along(normal, &around, first + i, around.reach),
                             curvature_along(normal, &around, first + i, down));
    }
}

KERNEL(static, mark_above,
       (uint8_t * is_above, const float *signal, const float *alpha, int count, float least),
       (is_above, signal, alpha, count, least))
{
    EACH (i, count)
        is_above[i] = (signal[i] > least) & (alpha[i] > 0);
}

KERNEL(static, scale_marked, (float *signal, const float *by, const uint8_t *is_marked, int count),
       (signal, by, is_marked, count))
{
    EACH (i, count)
        signal[i] *= choose(is_marked[i], by[i], 1);
}

/* Smoothing bends a plane near its edges, and bumps bend a floor, so both normals must agree. */
void curvature_gate(const struct surface *surface, float *signal, float least)
{
    const struct tile *tile = surface->tile;
    struct patch is_above = patch_new(tile->scratch, surface->rect, 1);
    mark_above(is_above.values, signal, surface->albedo[ALPHA], surface->count, least);
    struct rect box = bytes_bounds(tile->scratch, is_above, 0);
    if (rect_is_empty(box))
        return;
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct surroundings sharp = surroundings_of(tile, NULL, box), smooth = {0};
    if (surface->smoothing)
        smooth = surroundings_of(tile, surface->smoothing, box);
    float *curved = scratch_filled(tile->scratch, rect_area(box), 1);
    for (int y = box.y; y < box.y + box.height; y++, curved += box.width) {
        float *row = signal + rect_index(surface->rect, box.x, y);
        for (struct plane_span span = {0}; span_next(&span, row, box.width, max_float(least, 0));) {
            struct rect part = {box.x + span.first, y, span.count, 1};
            keep_curved(curved + span.first, part, sharp.normal, sharp.albedo.rect, sharp);
            if (surface->smoothing)
                keep_curved(curved + span.first, part, surface->normal, surface->rect, smooth);
        }
        scale_marked(row, curved, patch_at(is_above, box.x, y), box.width);
    }
    scratch_release(tile->scratch, mark);
}
