#include "render/rim.h"

#include "render/maps.h"
#include "render/maths.h"
#include "render/normals.h"

struct rim {
    float thickness;
    bool is_soft;
    /* Bytes. It is cut a pixel outside the frame, and its border stands for all that is beyond. */
    struct patch alpha;
};

int rim_reach(const struct look *look, float basis)
{
    float thickness = size_of(look->rim.thickness, basis);
    return thickness > 0 ? (int)thickness + 1 : 0;
}

const struct rim *rim_prepare(const struct tile *area, struct rect rect)
{
    int reach = rim_reach(area->look, area->canvas->basis);
    if (reach == 0 || (!area->scene->has_alpha && tile_is_endless(area)))
        return NULL;
    rect = rect_intersect(rect_grow(rect, reach), rect_grow(area->canvas->room, 1));
    struct rim *rim = scratch_take(area->scratch, 1, sizeof *rim);
    *rim = (struct rim){
        .thickness = tile_size(area, area->look->rim.thickness),
        .is_soft = area->look->antialias && area->look->shading.model != MODEL_GODOT,
        .alpha = alpha_read(area, rect),
    };
    return rim;
}

KERNEL(static, add_bytes, (float *sum, const uint8_t *bytes, int count, float gain),
       (sum, bytes, count, gain))
{
    EACH (i, count)
        sum[i] += bytes[i] * gain;
}

static const uint8_t *alpha_moved(const struct rim *rim, const struct surface *surface, int dx,
                                  int dy)
{
    return patch_crop(surface->tile->scratch, rim->alpha, rect_move(surface->rect, dx, dy),
                      BEYOND_NEAREST)
        .values;
}

/* The alpha at one offset from every pixel, read between pixels if the rim is soft. */
static float *alpha_at_offset(const struct rim *rim, const struct surface *surface, float dx,
                              float dy)
{
    int left = rim->is_soft ? floor_int(dx) : round_int(dx);
    int top = rim->is_soft ? floor_int(dy) : round_int(dy);
    float shares[2] = {rim->is_soft ? dx - left : 0, rim->is_soft ? dy - top : 0};
    float *alpha = surface_filled(surface, 0);
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, down = corner / 2;
        float weight = (right ? shares[X] : 1 - shares[X]) * (down ? shares[Y] : 1 - shares[Y]);
        if (weight > 0)
            add_bytes(alpha, alpha_moved(rim, surface, left + right, top + down), surface->count,
                      weight / 255);
    }
    return alpha;
}

/* Turns the alpha beyond into the rim. It counts against the pixel's own, so that the inside of
 * something translucent is not all rim. */
KERNEL(static, compare_with_own, (float *beyond, const float *own, int count, bool is_soft),
       (beyond, own, count, is_soft))
{
    if (is_soft) {
        EACH (i, count)
            beyond[i] = sat(1 - beyond[i] / max_float(own[i], TINY));
    } else {
        EACH (i, count)
            beyond[i] = choose(2 * beyond[i] < own[i], 1, 0);
    }
}

KERNEL(static, keep_least_bytes, (uint8_t * least, const uint8_t *bytes, int count),
       (least, bytes, count))
{
    EACH (i, count)
        least[i] = bytes[i] < least[i] ? bytes[i] : least[i];
}

static const int8_t taps[8][2] = {{1, 0}, {-1, 0}, {0, 1},  {0, -1},
                                  {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static int tap_count(const struct surface *surface)
{
    return surface->tile->look->rim.diagonals ? 8 : 4;
}

/* Adds the least alpha of the taps that lie a whole number of pixels away. */
static void add_least(float *sum, const struct rim *rim, const struct surface *surface,
                      int distance, float weight)
{
    struct scratch *scratch = surface->tile->scratch;
    uint8_t *least =
        memset(scratch_take(scratch, (size_t)surface->count, 1), 255, (size_t)surface->count);
    for (int i = 0; i < tap_count(surface); i++) {
        struct scratch_mark mark = scratch_mark(scratch);
        int step = i < 4 ? distance : round_int(distance * SQRT_HALF);
        keep_least_bytes(least, alpha_moved(rim, surface, taps[i][X] * step, taps[i][Y] * step),
                         surface->count);
        scratch_release(scratch, mark);
    }
    add_bytes(sum, least, surface->count, weight / 255);
}

/* Godot multiplies the taps, and sets the diagonal ones at the corners of a square. */
static float *godot_rim(const struct rim *rim, const struct surface *surface)
{
    float *solid = surface_filled(surface, 1);
    for (int i = 0; i < tap_count(surface); i++)
        plane_multiply(
            solid,
            alpha_at_offset(rim, surface, taps[i][X] * rim->thickness, taps[i][Y] * rim->thickness),
            surface->count);
    float *share = surface_filled(surface, 1);
    plane_add(share, solid, -1, surface->count);
    plane_multiply(share, surface->albedo[ALPHA], surface->count);
    return share;
}

float *rim_all_round(const struct rim *rim, const struct surface *surface)
{
    if (surface->tile->look->shading.model == MODEL_GODOT)
        return godot_rim(rim, surface);
    int whole = rim->is_soft ? (int)rim->thickness : max_int(round_int(rim->thickness), 1);
    float rest = rim->is_soft ? rim->thickness - whole : 0;
    float *share = surface_filled(surface, 0);
    add_least(share, rim, surface, whole, 1 - rest);
    if (rest > 0)
        add_least(share, rim, surface, whole + 1, rest);
    compare_with_own(share, surface->albedo[ALPHA], surface->count, rim->is_soft);
    return share;
}

/* The offset of that length towards the light, with y downwards. */
KERNEL(static, step_towards,
       (float *dx, float *dy, const struct beam *beam, int count, float length),
       (dx, dy, beam, count, length))
{
    const float *right = beam->to[X], *up = beam->to[Y];
    EACH (i, count) {
        float scale = length / sqrtf(max_float(square(right[i]) + square(up[i]), TINY));
        dx[i] = right[i] * scale;
        dy[i] = -up[i] * scale;
    }
}

static float alpha_near(const struct rim *rim, int x, int y, float dx, float dy)
{
    struct rect rect = rim->alpha.rect;
    int left = floor_int(dx + (rim->is_soft ? 0 : 0.5f)),
        top = floor_int(dy + (rim->is_soft ? 0 : 0.5f));
    int x0 = clamp_int(x + left - rect.x, 0, rect.width - 1);
    int x1 = clamp_int(x + left + 1 - rect.x, 0, rect.width - 1);
    const uint8_t *values = rim->alpha.values;
    const uint8_t *above = values + clamp_int(y + top - rect.y, 0, rect.height - 1) * rect.width;
    const uint8_t *below =
        values + clamp_int(y + top + 1 - rect.y, 0, rect.height - 1) * rect.width;
    if (!rim->is_soft || (above[x0] & above[x1] & below[x0] & below[x1]) == 255)
        return above[x0] * (1 / 255.f);
    return mix(mix(above[x0], above[x1], dx - left), mix(below[x0], below[x1], dx - left),
               dy - top) *
           (1 / 255.f);
}

float *rim_towards(const struct rim *rim, const struct surface *surface, const struct beam *beam)
{
    float length = rim->is_soft ? rim->thickness : max_float(rim->thickness, 1), *share;
    if (beam->light->type == LIGHT_DIRECTIONAL) {
        struct direction way = direction_of(beam->light->azimuth);
        share = alpha_at_offset(rim, surface, way.cos * length, -way.sin * length);
    } else {
        float *dx = surface_plane(surface), *dy = surface_plane(surface);
        step_towards(dx, dy, beam, surface->count, length);
        share = surface_filled(surface, 0);
        for (int y = 0, i = 0; y < surface->rect.height; y++)
            for (int x = 0; x < surface->rect.width; x++, i++)
                if (surface->albedo[ALPHA][i] > 0)
                    share[i] =
                        alpha_near(rim, surface->rect.x + x, surface->rect.y + y, dx[i], dy[i]);
    }
    compare_with_own(share, surface->albedo[ALPHA], surface->count, rim->is_soft);
    return share;
}
