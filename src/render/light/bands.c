#include "render/light/bands.h"

#include "base/maths.h"
#include "render/light/clean.h"

static struct color band_color(const struct band_params *band)
{
    return color_scaled(band->color, band->level);
}

struct color bands_darkest(const struct tile *tile)
{
    const struct bitmap *image = &tile->render->files->ramp;
    if (!tile->look->shading.ramp)
        return band_color(&tile->look->bands[0]);
    const uint8_t *first = image->pixels[0];
    return color_scaled((struct color){first[0], first[1], first[2]}, 1 / 255.f);
}

struct band_edge {
    float from, soft;
    struct color color; /* what it adds to the darkest */
};

/* `left` is the share of each pixel that no later band has covered. */
INLINE void add_band_as(float *const *rgb, float *left, const float *signal, const float *slope,
                        bool has_slope, int count, struct band_edge band)
{
    float *r = rgb[0], *g = rgb[1], *b = rgb[2];
    EACH (i, count) {
        float share = left[i] * edge_at(signal[i], band.from, band.soft, has_slope ? slope[i] : 0);
        left[i] -= share;
        r[i] += band.color.r * share;
        g[i] += band.color.g * share;
        b[i] += band.color.b * share;
    }
}

KERNEL(static, add_band,
       (float *const *rgb, float *left, const float *signal, const float *slope, int count,
        struct band_edge band),
       (rgb, left, signal, slope, count, band))
{
    struct band_edge hard = {band.from, 0, band.color}; /* as a constant, that spares the curve */
    if (band.soft > 0 && slope)
        add_band_as(rgb, left, signal, slope, true, count, band);
    else if (band.soft > 0)
        add_band_as(rgb, left, signal, NULL, false, count, band);
    else if (slope)
        add_band_as(rgb, left, signal, slope, true, count, hard);
    else
        add_band_as(rgb, left, signal, NULL, false, count, hard);
}

/* Each band covers those before it. Going backwards, they can be added up instead of mixed. */
static void add_bands(float *const *rgb, const struct surface *surface, const float *signal,
                      const float *slope, float over, struct color color)
{
    const struct tile *tile = surface->tile;
    struct color darkest = bands_darkest(tile);
    float shrinkage = over / frame_longer_side(tile->frame_state->frame) / 10;
    float *left = surface_filled(surface, 1);
    for (int j = tile->look->band_count - 1; j > 0; j--) {
        const struct band_params *band = &tile->look->bands[j];
        struct color own = band_color(band);
        struct color step = {own.r - darkest.r, own.g - darkest.g, own.b - darkest.b};
        add_band(rgb, left, signal, slope, surface->count,
                 (struct band_edge){band->from + shrinkage * band->shrink, band->soft,
                                    color_product(step, color)});
    }
}

/* Each texel is a flat band. Antialiasing mixes the texels that the pixel's two sides fall in. */
static void add_image(float *const *rgb, const struct surface *surface, const float *signal,
                      const float *slope, struct color color)
{
    const struct bitmap *image = &surface->tile->render->files->ramp;
    float width = (float)image->width;
    for (int i = 0; i < surface->count; i++) {
        float at = sat(signal[i]) * width, half = slope ? min_float(slope[i] * width / 2, 0.5f) : 0;
        int left = min_int((int)max_float(at - half, 0), image->width - 1);
        int right = min_int((int)(at + half), image->width - 1);
        float share = left == right ? 0 : (at + half - right) / (2 * half);
        for (int c = 0; c < 3; c++)
            rgb[c][i] += color_channel(color, c) *
                         (mix(image->pixels[left][c], image->pixels[right][c], share) -
                          image->pixels[0][c]) *
                         (1 / 255.f);
    }
}

void bands_add(float *const *rgb, const struct surface *surface, const float *signal, float over,
               struct color color)
{
    const struct tile *tile = surface->tile;
    signal = tile->look->shading.signal == SHADE_VALUE ? signal_cleaned(surface, signal)
                                                       : light_cleaned(surface, signal);
    const float *slope = surface_slope(surface, signal);
    if (tile->look->shading.ramp)
        add_image(rgb, surface, signal, slope, color);
    else
        add_bands(rgb, surface, signal, slope, over, color);
    if (tile->look->shading.blend != 0)
        rgb_add(rgb, color_scaled(color, tile->look->shading.blend), signal, surface->count);
}
