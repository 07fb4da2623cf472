#include "render/regions/area_choice.h"

#include "image/rgba8.h"
#include "render/regions/regions.h"
#include "render/surface/maps.h"

struct levels {
    float r, g, b;
};

INLINE struct levels levels_of(uint32_t color)
{
    return (struct levels){byte_of(color, RED), byte_of(color, GREEN), byte_of(color, BLUE)};
}

INLINE struct levels levels_mix(struct levels from, struct levels to, float share)
{
    return (struct levels){mix(from.r, to.r, share), mix(from.g, to.g, share),
                           mix(from.b, to.b, share)};
}

INLINE float levels_apart(struct levels a, struct levels b)
{
    return square(a.r - b.r) + square(a.g - b.g) + square(a.b - b.b);
}

/* The two different colours that are nearest to a target, and their squared distances from it. */
struct nearest {
    uint32_t first, second;
    float first_error, second_error;
};

INLINE struct nearest consider(struct nearest so_far, uint32_t cell, struct levels target)
{
    bool is_new = cell_is_solid(cell) & (cell != so_far.first);
    float error = choose(is_new, levels_apart(levels_of(cell), target), 1e9f);
    bool is_first = error < so_far.first_error, is_second = error < so_far.second_error;
    uint32_t second = is_second ? cell : so_far.second;
    return (struct nearest){is_first ? cell : so_far.first, is_first ? so_far.first : second,
                            min_float(error, so_far.first_error),
                            min_float(max_float(error, so_far.first_error), so_far.second_error)};
}

/* A detail that stands out from its area, or has none, keeps its own colour. */
INLINE uint32_t flattened(uint32_t pixel, struct levels flat, bool has_area,
                          const struct choices *from)
{
    struct levels own = levels_of(pixel);
    float kept = sat((sqrtf(levels_apart(flat, own) / 3) - 0.7f * from->detail) / from->detail);
    kept = choose(has_area, mix(choose(kept > 0.5f, 1, 0), kept, !from->is_hard), 1);
    flat = levels_mix(flat, own, kept);
    return pixel_of(flat.r * (1 / 255.f), flat.g * (1 / 255.f), flat.b * (1 / 255.f),
                    channel_of(pixel, ALPHA));
}

INLINE void choose_among(uint32_t *pixels, struct choices from, int first, int count)
{
    const uint32_t *c0 = from.candidates[0], *c1 = from.candidates[1], *c2 = from.candidates[2],
                   *c3 = from.candidates[3], *c4 = from.candidates[4];
    const float *r = from.curve[RED], *g = from.curve[GREEN], *b = from.curve[BLUE],
                *weight = from.curve[ALPHA];
    float softness = from.is_hard ? 0 : 1;
    EACH (n, count) {
        int i = first + n;
        float scale = 1 / max_float(weight[i], TINY);
        struct levels curve = {r[i] * scale, g[i] * scale, b[i] * scale};
        int edge = max_int(color_contrast(c1[i], c4[i]), color_contrast(c2[i], c3[i]));
        float trust = sat((edge - 0.6f * from.detail) / from.detail);
        struct levels target = levels_mix(curve, levels_of(pixels[i]), trust);

        struct nearest best = consider((struct nearest){0, 0, 1e9f, 1e9f}, c0[i], target);
        best = consider(consider(best, c1[i], target), c2[i], target);
        best = consider(consider(best, c3[i], target), c4[i], target);
        struct levels winner = levels_of(best.first), second = levels_of(best.second);
        float lead =
            (best.second_error - best.first_error) / max_float(2 * levels_apart(winner, second), 1);
        float share = softness * sat(0.5f - lead * mix(from.sharpness, 1.2f, trust));
        pixels[i] = flattened(pixels[i], levels_mix(winner, second, share), best.first != 0, &from);
    }
}

INLINE bool has_choice(const struct choices *from, int first, int count)
{
    uint32_t differences = 0;
    for (int i = first; i < first + count; i++)
        for (int k = 1; k < CANDIDATES; k++)
            differences |= from->candidates[k][i] ^ from->candidates[0][i];
    return differences;
}

/* Within an area there is nothing to choose, and finding that out costs little. */
KERNEL(extern, areas_choose, (uint32_t * pixels, struct choices from, int count),
       (pixels, from, count))
{
    enum { RUN = 16 };
    int first = 0;
    for (; first + RUN <= count; first += RUN) {
        if (has_choice(&from, first, RUN)) {
            choose_among(pixels, from, first, RUN);
            continue;
        }
        const uint32_t *own = from.candidates[0] + first;
        EACH (i, RUN)
            pixels[first + i] =
                flattened(pixels[first + i], levels_of(own[i]), cell_is_solid(own[i]), &from);
    }
    choose_among(pixels, from, first, count - first);
}
