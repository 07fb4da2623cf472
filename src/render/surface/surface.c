#include "render/surface/surface.h"

#include "base/maths.h"
#include "render/surface/maps.h"

float *surface_crop(const struct surface *surface, const float *plane, struct rect part)
{
    struct patch whole = float_patch(surface->rect, (float *)plane);
    return plane ? patch_crop(surface->tile->scratch, whole, part, BEYOND_ZERO).values : NULL;
}

KERNEL(static, mark_above,
       (uint8_t * is_above, const float *values, const float *alpha, int count, float least),
       (is_above, values, alpha, count, least))
{
    EACH (i, count)
        is_above[i] = (uint8_t)(int)choose((values[i] > least) & (alpha[i] > 0), 1, 0);
}

struct rect surface_bounds(const struct surface *surface, const float *values, float least)
{
    struct patch is_above = patch_new(surface->tile->scratch, surface->rect, 1);
    mark_above(is_above.values, values, surface->albedo[ALPHA], surface->count, least);
    return bytes_bounds(surface->tile->scratch, is_above, 0);
}

KERNEL(static, locate, (float *x, float *y, struct rect rect), (x, y, rect))
{
    for (int row = 0; row < rect.height; row++, x += rect.width, y += rect.width) {
        EACH (i, rect.width) {
            x[i] = rect.x + i + 0.5f;
            y[i] = rect.y + row + 0.5f;
        }
    }
}

void surface_locate(struct surface *surface)
{
    float *x = surface_plane(surface), *y = surface_plane(surface);
    locate(x, y, surface->rect);
    surface->x = x;
    surface->y = y;
}

KERNEL(static, find_slope,
       (float *slope, const float *values, const float *visible, struct rect rect),
       (slope, values, visible, rect))
{
    struct inner_run run = inner_run_of(rect);
    EACH (n, run.count) {
        int i = run.first + n;
        slope[i] = 0.5f * sqrtf(square(difference_across(values, visible, i, 1)) +
                                square(difference_across(values, visible, i, rect.width)));
    }
}

const float *surface_slope(const struct surface *surface, const float *values)
{
    if (!surface->visible)
        return NULL;
    float *slope = inner_run_array(surface->tile->scratch, surface->rect, sizeof *slope);
    find_slope(slope, values, surface->visible, surface->rect);
    return slope;
}

KERNEL(static, find_edge,
       (float *edge, const float *values, const float *slope, int count, float from, float soft),
       (edge, values, slope, count, from, soft))
{
    if (slope) {
        EACH (i, count)
            edge[i] = edge_at(values[i], from, soft, slope[i]);
    } else if (soft > 0) {
        EACH (i, count)
            edge[i] = edge_at(values[i], from, soft, 0);
    } else {
        EACH (i, count)
            edge[i] = edge_at(values[i], from, 0, 0);
    }
}

float *surface_edge(const struct surface *surface, const float *values, const float *slope,
                    float from, float soft)
{
    float *edge = surface_plane(surface);
    find_edge(edge, values, slope, surface->count, from, soft);
    return edge;
}

KERNEL(static, quantise, (float *values, const float *slope, int count, float steps),
       (values, slope, count, steps))
{
    EACH (i, count) {
        float scaled = values[i] * steps, below = (float)(int)scaled;
        values[i] =
            (below + edge_at(scaled - below, 0.5f, 0, min_float(slope[i] * steps, 1))) / steps;
    }
}

void surface_quantise(const struct surface *surface, float *values, int steps)
{
    if (steps <= 0)
        return;
    const float *slope = surface_slope(surface, values);
    quantise(values, slope ? slope : surface_filled(surface, 0), surface->count, (float)steps);
}
