#include "render/outline/own_ink.h"

#include "image/rgba8.h"
#include "render/kernels/morphology.h"
#include "render/surface/maps.h"

/* The range of luminance over which ink turns into paint. It places the border between pixels. */
#define INK_RAMP 0.2f

/* From 0 for ink to 255 for paint, and 255 where the art is not solid. */
KERNEL(static, grade_paint,
       (uint8_t * paint, const uint32_t *colors, const uint8_t *is_solid, int count, float darkest),
       (paint, colors, is_solid, count, darkest))
{
    EACH (i, count) {
        float gray = luminance(channel_of(colors[i], RED), channel_of(colors[i], GREEN),
                               channel_of(colors[i], BLUE));
        paint[i] = (uint8_t)to_byte(0.5f + (gray - darkest) / INK_RAMP + 8 * (1 - is_solid[i]));
    }
}

/* The pixels of an antialiased edge alternate in colour, which would make a comb of the line. They
 * go by the darkest solid one around. */
KERNEL(static, take_out_ink,
       (uint8_t * paint, const uint8_t *least_paint, const struct silhouette *silhouette),
       (paint, least_paint, silhouette))
{
    const uint8_t *alpha = silhouette->alpha.values, *plateau = silhouette->plateau.values;
    int count = rect_area(silhouette->alpha.rect);
    EACH (i, count) {
        int own = paint[i], least = least_paint[i];
        paint[i] = (uint8_t)((alpha[i] < plateau[i] ? least : own) * alpha[i] / 255);
    }
}

/* Within a body, but not within a glow. */
KERNEL(static, choose_seeds, (uint8_t * is_seed, const struct silhouette *silhouette),
       (is_seed, silhouette))
{
    const uint8_t *alpha = silhouette->alpha.values, *plateau = silhouette->plateau.values;
    int count = rect_area(silhouette->alpha.rect);
    EACH (i, count)
        is_seed[i] &= (plateau[i] != 0) | (alpha[i] == 255);
}

struct seeds own_ink_seeds(const struct silhouette *silhouette, struct scratch *scratch,
                           struct patch colors, float darkest)
{
    struct rect rect = silhouette->alpha.rect;
    struct patch paint = patch_new(scratch, rect, 1);
    grade_paint(paint.values, colors.values, silhouette->is_solid.values, rect_area(rect), darkest);
    take_out_ink(paint.values, bytes_erode(scratch, paint, OWN_INK_HALO).values, silhouette);
    struct silhouette painted;
    silhouette_describe(&painted, scratch, paint, silhouette->level, silhouette->offset_x);
    choose_seeds(painted.is_solid.values, silhouette);
    return (struct seeds){rect, painted.is_solid.values, painted.offset_x, painted.offset_y};
}
