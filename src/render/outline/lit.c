/* The silhouette faces down the gradient of its blurred alpha, which is smooth across the whole
 * width of the line, and does not feel the steps of pixel art. */
#include "render/outline/lit.h"

#include "base/maths.h"
#include "render/light/position.h"
#include "render/surface/maps.h"

/* The cosines, between the way that the edge faces and the light, where the line begins to give
 * way and where it has done so fully. */
#define GRAZING 0.1f
#define FACING 0.9f

bool lit_is_on(const struct look *look)
{
    return look->outline.lit > 0 && look->light_count > 0;
}

static float sigma_of(float width)
{
    return max_float(width, 1.5f);
}

int lit_halo(float width)
{
    return blur_halo(sigma_of(width)) + 1;
}

static void read_alpha(const struct tile *tile, const void *context, struct rect rect,
                       float **planes)
{
    (void)context;
    planes[0] =
        alpha_plane(tile->scratch, tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect));
}

struct blur lit_prepare(const struct tile *area, float width, struct rect rect)
{
    struct blur_field field = {.channels = 1, .read = read_alpha};
    return blur_prepare(area, &field, sigma_of(width), rect_grow(rect, 1));
}

/* From a pixel at p, the light lies towards (x, y) - p * nearby, with y downwards. */
struct bearing {
    float x, y, nearby;
};

static struct bearing bearing_of(const struct tile *tile)
{
    const struct light_params *light = &tile->look->lights[0];
    if (light->type == LIGHT_DIRECTIONAL) {
        struct direction around = direction_of(light->azimuth);
        return (struct bearing){around.cos, -around.sin, 0};
    }
    struct position at = light_position(tile->look, light, tile->frame_state->frame);
    return (struct bearing){at.x, at.y, 1};
}

KERNEL(static, give_way,
       (struct giving_way way, struct patch blurred, struct rect rect, struct bearing light,
        float lit),
       (way, blurred, rect, light, lit))
{
    int row = blurred.rect.width;
    for (int y = 0; y < rect.height; y++, way.shade += rect.width, way.kept += rect.width) {
        const float *alpha = patch_at(blurred, rect.x, rect.y + y);
        float down = light.y - light.nearby * (rect.y + y + 0.5f);
        EACH (x, rect.width) {
            float right = light.x - light.nearby * (rect.x + x + 0.5f);
            float dx = alpha[x - 1] - alpha[x + 1], dy = alpha[x - row] - alpha[x + row];
            float lengths = sqrtf((dx * dx + dy * dy) * (right * right + down * down));
            float cosine = (dx * right + dy * down) / max_float(lengths, 1e-4f);
            float given = 2 * lit * sat((cosine - GRAZING) / (FACING - GRAZING));
            way.shade[x] = sat(given);
            way.kept[x] = sat(2 - given);
        }
    }
}

struct giving_way lit_read(const struct blur *blurred_alpha, const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    struct giving_way way = {surface_plane(surface), surface_plane(surface)};
    struct rect around = rect_grow(surface->rect, 1);
    float *alpha;
    blur_read(tile, blurred_alpha, around, &alpha);
    give_way(way, float_patch(around, alpha), surface->rect, bearing_of(tile),
             tile->look->outline.lit);
    if (!tile->look->antialias) {
        plane_stretch(way.shade, way.shade, 0.5f, 0.5f, surface->count);
        plane_stretch(way.kept, way.kept, 0.5f, 0.5f, surface->count);
    }
    return way;
}
