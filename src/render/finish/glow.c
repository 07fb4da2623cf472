/* Bloom from what is bright, and from the emission map. */

#include "base/maths.h"
#include "render/kernels/blur.h"
#include "render/light/highlights.h"
#include "render/stages.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

#define SIGMAS_IN_RADIUS 3.f

/* The blur's tail is cut off here, which is what it has fallen below at the radius. */
#define FAINTEST 0.006f

static int glow_spread(const struct look *look, float basis)
{
    return ceil_int(size_of(look->glow.radius, basis));
}

static float sigma_of(const struct look *look, float basis)
{
    return size_of(look->glow.radius, basis) / SIGMAS_IN_RADIUS;
}

static int stage_halo(const struct render *render, const struct frame_state *frame_state)
{
    return blur_halo(sigma_of(render->look, frame_state->basis));
}

static int pass_halo(const struct render *render, const struct frame_state *frame_state,
                     const void *context)
{
    (void)context;
    return stage_halo(render, frame_state);
}

KERNEL(static, keep_bright, (float *const *rgba, int count, float threshold),
       (rgba, count, threshold))
{
    float *r = rgba[RED], *g = rgba[GREEN], *b = rgba[BLUE];
    const float *alpha = rgba[ALPHA];
    float scale = 1 / max_float(1 - threshold, TINY);
    EACH (i, count) {
        float share = sat((max_of_three(r[i], g[i], b[i]) - threshold) * scale) * alpha[i];
        r[i] *= share;
        g[i] *= share;
        b[i] *= share;
    }
}

static void read_bright(const struct tile *tile, const void *picture, struct rect rect,
                        float **planes)
{
    int count = rect_area(rect);
    pixels_unpack(tile->scratch, tile_read_closed(tile, picture, rect), planes);
    keep_bright(planes, count, tile->look->glow.threshold);
    if (tile_has(tile, MAP_EMISSION)) {
        float *emission[3];
        emission_read(tile, rect, emission);
        field_weigh(tile, rect, emission, 3);
        rgb_add_planes(planes, emission, count);
    }
    planes[ALPHA] = scratch_filled(tile->scratch, count, 1);
}

/* Where the art goes on, the glow is a mean over the frame, so it does not dim at the border. */
static const void *prepare(const struct tile *area, const void *picture)
{
    struct blur *blur = scratch_take(area->scratch, 1, sizeof *blur);
    struct blur_field field = {tile_is_endless(area) ? 4 : 3, read_bright, .context = picture};
    *blur = blur_prepare(area, &field, sigma_of(area->look, area->frame_state->basis), area->rect);
    return blur;
}

INLINE float glow_at(float blurred, float strength)
{
    return max_float(blurred - FAINTEST, 0) * strength;
}

/* Light adds, and over a clear pixel it brings just the alpha that it needs to be seen. */
KERNEL(static, add_glow, (float *const *rgba, float *const *glow, int count, float strength),
       (rgba, glow, count, strength))
{
    float *r = rgba[RED], *g = rgba[GREEN], *b = rgba[BLUE], *alpha = rgba[ALPHA];
    const float *glow_r = glow[RED], *glow_g = glow[GREEN], *glow_b = glow[BLUE];
    EACH (i, count) {
        float red = glow_at(glow_r[i], strength), green = glow_at(glow_g[i], strength);
        float blue = glow_at(glow_b[i], strength), own = alpha[i];
        alpha[i] = mix(own, 1, sat(max_of_three(red, green, blue)));
        float scale = 1 / max_float(alpha[i], TINY);
        r[i] = (r[i] * own + red) * scale;
        g[i] = (g[i] * own + green) * scale;
        b[i] = (b[i] * own + blue) * scale;
    }
}

static struct patch glow_tile(const struct tile *tile, const void *picture, const void *prepared)
{
    const struct blur *blur = prepared;
    struct patch pixels = tile_read(tile, picture, tile->rect);
    float *rgba[4], *glow[3];
    (blur->channels == 4 ? blur_read_mean : blur_read)(tile, blur, tile->rect, glow);
    pixels_unpack(tile->scratch, pixels, rgba);
    add_glow(rgba, glow, rect_area(tile->rect), tile->look->glow.strength / (1 - FAINTEST));
    pixels_pack(pixels, rgba, rgba[ALPHA]);
    return pixels;
}

static void add(struct render *render)
{
    const struct raster *kept = pass_keep_context(render, &render->picture, sizeof *kept);
    bool emits = raster_exists(&render->maps[MAP_EMISSION]);
    render->picture = pass_add(render, &(struct pass){
                                           .name = "glow",
                                           .context = kept,
                                           .inputs = {kept, &render->maps[MAP_EMISSION],
                                                      emits ? &render->maps[MAP_ALBEDO] : NULL},
                                           .halo = pass_halo,
                                           .prepare = prepare,
                                           .run = glow_tile,
                                           .format = PIXEL_RGBA8,
                                       });
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look->glow.strength > 0 && look->output.layer == LAYER_FINAL;
}

static map_set reads(const struct look *look)
{
    (void)look;
    return map_bit(MAP_EMISSION);
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->glow.radius.share != 0;
}

const struct stage glow_stage = {
    .is_on = is_on,
    .reads = reads,
    .halo = stage_halo,
    .spread = glow_spread,
    .uses_basis = uses_basis,
    .sees_past_border = true,
    .follows_paint = true,
    .add = add,
};
