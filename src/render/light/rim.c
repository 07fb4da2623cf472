#include "render/light/rim.h"

#include "image/rgba8.h"
#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/maps.h"
#include "render/surface/normals.h"

struct rim {
    float thickness;
    bool is_soft;
    /* Bytes. It is cut a pixel outside the frame, and its border stands for all that is beyond. */
    struct patch alpha;
};

static int rim_halo(const struct look *look, float basis)
{
    float thickness = size_of(look->rim.thickness, basis);
    return thickness > 0 ? (int)thickness + 1 : 0;
}

const struct rim *rim_prepare(const struct tile *area, struct rect rect)
{
    int halo = rim_halo(area->look, area->frame_state->basis);
    if (halo == 0 || (!area->render->has_alpha && tile_is_endless(area)))
        return NULL;
    rect = rect_intersect(rect_grow(rect, halo), rect_grow(area->frame_state->padded, 1));
    struct rim *rim = scratch_take(area->scratch, 1, sizeof *rim);
    *rim = (struct rim){
        .thickness = size_of(area->look->rim.thickness, area->frame_state->basis),
        .is_soft = area->look->antialias && area->look->shading.model != MODEL_GODOT,
        .alpha = tile_read_alpha(area, rect),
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

/* For each pixel, the four of the rim's alpha around a point, and where it lies between them. */
struct lookups {
    int *at; /* the index of the top left one; then the four as bytes */
    float *right, *down;
};

struct axis_lookup {
    int first;
    float share;
};

INLINE struct axis_lookup look_along(int pixel, float offset, int size, float snap)
{
    int whole = floor_int(offset + 0.5f * snap), wanted = pixel + whole;
    int first = clamp_int(wanted, 0, size - 2);
    return (struct axis_lookup){first, sat((offset - whole) * (1 - snap) + (wanted - first))};
}

KERNEL(static, look_towards,
       (struct lookups to, const struct rim *rim, const struct surface *surface,
        const struct light_vectors *incident, float length),
       (to, rim, surface, incident, length))
{
    const float *right = incident->to[X], *up = incident->to[Y], *x = surface->x, *y = surface->y;
    struct rect rect = rim->alpha.rect;
    float snap = rim->is_soft ? 0 : 1;
    int count = surface->count;
    EACH (i, count) {
        float scale = length / sqrtf(max_float(square(right[i]) + square(up[i]), TINY));
        struct axis_lookup column =
            look_along((int)(x[i] - rect.x), right[i] * scale, rect.width, snap);
        struct axis_lookup row =
            look_along((int)(y[i] - rect.y), -up[i] * scale, rect.height, snap);
        to.at[i] = row.first * rect.width + column.first;
        to.right[i] = column.share;
        to.down[i] = row.share;
    }
}

/* Leaves the alpha in lookups.right. Only the fetching is left to scalar code. */
KERNEL(static, read_between, (struct lookups lookups, struct patch alpha, int count),
       (lookups, alpha, count))
{
    const uint8_t *above = alpha.values, *below = above + alpha.rect.width;
    uint32_t *fours = (uint32_t *)lookups.at;
    for (int i = 0; i < count; i++) {
        uint16_t top, bottom;
        memcpy(&top, above + lookups.at[i], sizeof top);
        memcpy(&bottom, below + lookups.at[i], sizeof bottom);
        fours[i] = top | (uint32_t)bottom << 16;
    }
    EACH (i, count) {
        float top = mix(channel_of(fours[i], 0), channel_of(fours[i], 1), lookups.right[i]);
        float bottom = mix(channel_of(fours[i], 2), channel_of(fours[i], 3), lookups.right[i]);
        lookups.right[i] = mix(top, bottom, lookups.down[i]);
    }
}

float *rim_towards(const struct rim *rim, const struct surface *surface,
                   const struct light_vectors *incident)
{
    float length = rim->is_soft ? rim->thickness : max_float(rim->thickness, 1), *share;
    if (incident->light->type == LIGHT_DIRECTIONAL) {
        struct direction way = direction_of(incident->light->azimuth);
        share = alpha_at_offset(rim, surface, way.cos * length, -way.sin * length);
    } else {
        struct lookups lookups = {
            patch_new(surface->tile->scratch, surface->rect, sizeof(int)).values,
            surface_plane(surface), surface_plane(surface)};
        look_towards(lookups, rim, surface, incident, length);
        read_between(lookups, rim->alpha, surface->count);
        share = lookups.right;
    }
    compare_with_own(share, surface->albedo[ALPHA], surface->count, rim->is_soft);
    return share;
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_needs_lights(look) && !length_is_zero(look->rim.thickness);
}

static int stage_halo(const struct render *render, const struct frame_state *frame_state)
{
    return rim_halo(render->look, frame_state->basis);
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->rim.thickness.share != 0;
}

const struct stage rim_stage = {
    .is_on = is_on,
    .halo = stage_halo,
    .uses_basis = uses_basis,
    .sees_past_border = true,
};
