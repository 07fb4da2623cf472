#include "render/ramp.h"

#include "render/maths.h"

static struct color band_color(const struct band_params *band)
{
    return color_scaled(band->color, band->level);
}

struct color ramp_darkest(const struct tile *tile)
{
    const struct picture *image = &tile->scene->files->ramp;
    if (!image->pixels)
        return band_color(&tile->look->bands[0]);
    const uint8_t *first = image->pixels[0];
    return color_scaled((struct color){first[0], first[1], first[2]}, 1 / 255.f);
}

static void apply_bands(const struct surface *surface, const float *signal, const float *slope,
                        float over, float *const *rgb)
{
    const struct tile *tile = surface->tile;
    struct color darkest = ramp_darkest(tile);
    float shrinkage = over / frame_longer_side(tile->canvas->frame) / 10;
    for (int j = 1; j < tile->look->band_count; j++) {
        const struct band_params *band = &tile->look->bands[j];
        struct color color = band_color(band);
        struct scratch_mark mark = scratch_mark(tile->scratch);
        rgb_mix(
            rgb, (struct color){color.r - darkest.r, color.g - darkest.g, color.b - darkest.b},
            surface_edge(surface, signal, slope, band->from + shrinkage * band->shrink, band->soft),
            1, surface->count);
        scratch_release(tile->scratch, mark);
    }
}

/* Each texel is a flat band. Antialiasing mixes the texels that the pixel's two sides fall in. */
static void apply_image(const struct surface *surface, const float *signal, const float *slope,
                        const struct picture *image, float *const *rgb)
{
    float width = (float)image->width;
    for (int i = 0; i < surface->count; i++) {
        float at = sat(signal[i]) * width, half = slope ? min_float(slope[i] * width / 2, 0.5f) : 0;
        int left = min_int((int)max_float(at - half, 0), image->width - 1);
        int right = min_int((int)(at + half), image->width - 1);
        float share = left == right ? 0 : (at + half - right) / (2 * half);
        for (int c = 0; c < 3; c++)
            rgb[c][i] = (mix(image->pixels[left][c], image->pixels[right][c], share) -
                         image->pixels[0][c]) *
                        (1 / 255.f);
    }
}

void ramp_apply(const struct surface *surface, const float *signal, float over, float *rgb[3])
{
    const struct picture *image = &surface->tile->scene->files->ramp;
    for (int c = 0; c < 3; c++)
        rgb[c] = surface_filled(surface, 0);
    const float *slope = surface_slope(surface, signal);
    if (image->pixels)
        apply_image(surface, signal, slope, image, rgb);
    else
        apply_bands(surface, signal, slope, over, rgb);
}
