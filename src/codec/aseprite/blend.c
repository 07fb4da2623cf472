/* The modes are those of the W3C's Compositing and Blending, and three more. How a mode gives way
 * to a translucent backdrop is Aseprite's own: see blend_pixel(). */
#include "codec/aseprite/blend.h"

#include "image/rgba8.h"

static int screen(int backdrop, int source)
{
    return backdrop + source - byte_product(backdrop, source);
}

static int hard_light(int backdrop, int source)
{
    return source < 128 ? byte_product(backdrop, 2 * source) : screen(backdrop, 2 * source - 255);
}

/* 255 * a / b, rounded, and kept within a byte. 0 / 0 is 0. */
static int byte_quotient(int a, int b)
{
    return a == 0 ? 0 : a >= b ? 255 : (255 * a + b / 2) / b;
}

static int soft_light(int backdrop, int source)
{
    double b = backdrop / 255.0, s = source / 255.0;
    double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    return (int)(255 * (b + (2 * s - 1) * (s <= 0.5 ? b * (1 - b) : lifted - b)) + 0.5);
}

static int blend_channel(int backdrop, int source, enum blend_mode mode)
{
    switch (mode) {
    case BLEND_MULTIPLY:
        return byte_product(backdrop, source);
    case BLEND_SCREEN:
        return screen(backdrop, source);
    case BLEND_OVERLAY:
        return hard_light(source, backdrop); // NOLINT(readability-suspicious-call-argument)
    case BLEND_DARKEN:
        return min_int(backdrop, source);
    case BLEND_LIGHTEN:
        return max_int(backdrop, source);
    case BLEND_COLOR_DODGE:
        return byte_quotient(backdrop, 255 - source);
    case BLEND_COLOR_BURN:
        return 255 - byte_quotient(255 - backdrop, source);
    case BLEND_HARD_LIGHT:
        return hard_light(backdrop, source);
    case BLEND_SOFT_LIGHT:
        return soft_light(backdrop, source);
    case BLEND_DIFFERENCE:
        return max_int(backdrop - source, source - backdrop);
    case BLEND_EXCLUSION:
        return backdrop + source - 2 * byte_product(backdrop, source);
    case BLEND_ADDITION:
        return min_int(backdrop + source, 255);
    case BLEND_SUBTRACT:
        return max_int(backdrop - source, 0);
    case BLEND_DIVIDE:
        return byte_quotient(backdrop, source);
    default:
        return source;
    }
}

struct unit_color {
    double rgb[3];
};

static struct unit_color unit_color_of(uint32_t pixel)
{
    return (struct unit_color){
        {byte_of(pixel, 0) / 255.0, byte_of(pixel, 1) / 255.0, byte_of(pixel, 2) / 255.0}};
}

static double least_of(struct unit_color color)
{
    return fmin(fmin(color.rgb[0], color.rgb[1]), color.rgb[2]);
}

static double saturation_of(struct unit_color color)
{
    return fmax(fmax(color.rgb[0], color.rgb[1]), color.rgb[2]) - least_of(color);
}

static double luminosity_of(struct unit_color color)
{
    return 0.3 * color.rgb[0] + 0.59 * color.rgb[1] + 0.11 * color.rgb[2];
}

/* Aseprite's pictures depart from the standard where two neighbouring channels are both the least:
 * the first of them keeps its value. */
static struct unit_color with_saturation(struct unit_color color, double saturation)
{
    double least = least_of(color), own = saturation_of(color);
    int kept = color.rgb[1] > least    ? -1
               : color.rgb[0] == least ? 0
               : color.rgb[2] == least ? 1
                                       : -1;
    for (int c = 0; c < 3; c++)
        if (c != kept || own == 0)
            color.rgb[c] = own > 0 ? (color.rgb[c] - least) * saturation / own : 0;
    return color;
}

/* What would leave the gamut is drawn towards the grey of that luminosity. */
static struct unit_color with_luminosity(struct unit_color color, double luminosity)
{
    double own = luminosity_of(color), below = own - least_of(color);
    double above = saturation_of(color) - below, scale = 1;
    if (below > luminosity)
        scale = luminosity / below;
    if (above * scale > fmax(1 - luminosity, 0))
        scale = (1 - luminosity) / above;
    for (int c = 0; c < 3; c++)
        color.rgb[c] = luminosity + (color.rgb[c] - own) * scale;
    return color;
}

static struct unit_color blend_whole(struct unit_color backdrop, struct unit_color source,
                                     enum blend_mode mode)
{
    if (mode == BLEND_LUMINOSITY)
        return with_luminosity(backdrop, luminosity_of(source));
    if (mode == BLEND_HUE)
        source = with_saturation(source, saturation_of(backdrop));
    else if (mode == BLEND_SATURATION)
        source = with_saturation(backdrop, saturation_of(source));
    return with_luminosity(source, luminosity_of(backdrop));
}

/* The source, in the colour that the mode makes of the two. */
static uint32_t recolor(uint32_t backdrop, uint32_t source, enum blend_mode mode)
{
    uint32_t pixel = source >> 24 << 24;
    bool is_separable = blend_mode_is_separable(mode);
    struct unit_color whole =
        is_separable ? (struct unit_color){0}
                     : blend_whole(unit_color_of(backdrop), unit_color_of(source), mode);
    for (int c = 0; c < 3; c++) {
        int value = is_separable ? blend_channel(byte_of(backdrop, c), byte_of(source, c), mode)
                                 : (int)(255 * whole.rgb[c] + 1e-9);
        pixel |= (uint32_t)clamp_int(value, 0, 255) << 8 * c;
    }
    return pixel;
}

/* Porter and Duff's "over", for a source of this alpha, which is above 0. */
static uint32_t lay_over(uint32_t backdrop, uint32_t source, int alpha)
{
    int total = screen(byte_of(backdrop, 3), alpha);
    uint32_t pixel = (uint32_t)total << 24;
    for (int c = 0; c < 3; c++) {
        int below = byte_of(backdrop, c);
        pixel |= (uint32_t)(below + (byte_of(source, c) - below) * alpha / total) << 8 * c;
    }
    return pixel;
}

static uint32_t move_towards(uint32_t from, uint32_t to, int share)
{
    uint32_t pixel = 0;
    for (int c = 0; c < 4; c++)
        pixel |=
            (uint32_t)(byte_of(from, c) + byte_product(byte_of(to, c) - byte_of(from, c), share))
            << 8 * c;
    return pixel;
}

/* The plain result moves towards the mode's twice: by the backdrop's alpha, and then by how much
 * the two overlap. */
static uint32_t blend_pixel(uint32_t backdrop, uint32_t source, int alpha, enum blend_mode mode)
{
    uint32_t plain = lay_over(backdrop, source, alpha);
    int below = byte_of(backdrop, 3);
    if (mode == BLEND_NORMAL || below == 0)
        return plain;
    uint32_t blended = lay_over(backdrop, recolor(backdrop, source, mode), alpha);
    return move_towards(move_towards(plain, blended, below), blended, byte_product(below, alpha));
}

void blend_row(uint32_t *backdrop, const uint32_t *source, int count, struct blending blending)
{
    for (int i = 0; i < count; i++) {
        int alpha = byte_product(byte_of(source[i], 3), blending.opacity);
        if (alpha == 255 && blending.mode == BLEND_NORMAL)
            backdrop[i] = source[i];
        else if (alpha > 0)
            backdrop[i] = blend_pixel(backdrop[i], source[i], alpha, blending.mode);
    }
}
