/* Black is easy. A nearly metallic surface has a dark diffuse colour, as dark paint has, but is far
 * brighter in the lit picture than the light on that colour explains. Highlights and sampling noise
 * make single pixels so too, and therefore each dark colour is judged by all of its pixels. */
#include "codec/exr/stand_in.h"

#include "base/maths.h"

#define BLACK 1e-5f
#define DARK 0.2f
#define EXCESS_FROM 3.f /* times the usual light */
#define EXCESS_FULLY 5.f
#define PAINT_GLOSS 0.03f /* what any surface mirrors */

enum { POINTS_A_SIDE = 128, BENEFIT_OF_DOUBT = 4 /* samples of plain paint in each tally */ };

struct tally {
    float diffuse, lit;
};

INLINE int level_of(float value)
{
    return (int)(sqrtf(sat(value / DARK)) * (DARK_LEVELS - 0.01f));
}

INLINE int color_of(float r, float g, float b)
{
    int color = (level_of(r) * DARK_LEVELS + level_of(g)) * DARK_LEVELS + level_of(b);
    return max_of_three(r, g, b) < DARK ? color : DARK_COLORS;
}

static float brightness_at(const struct exr_passes *passes, enum exr_pass pass, int x, int y)
{
    struct vector color = exr_pass_at(passes, pass, x, y);
    return max_of_three((float)color.x, (float)color.y, (float)color.z);
}

/* On a border, one surface's diffuse colour would be set against another's light. */
static bool is_inside(const struct exr_passes *passes, int x, int y, float diffuse)
{
    static const int steps[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    for (int i = 0; i < 4; i++) {
        float other = brightness_at(passes, PASS_DIFFUSE, x + steps[i][0], y + steps[i][1]);
        if (!(fabsf(other - diffuse) < diffuse / 4))
            return false;
    }
    return true;
}

static void take_tallies(struct tally *tallies, const struct exr_passes *passes)
{
    const float firefly = 100;
    int step = divide_up(max_int(passes->width, passes->height), POINTS_A_SIDE);
    for (int y = 1; y + 1 < passes->height; y += step) {
        for (int x = 1; x + 1 < passes->width; x += step) {
            float diffuse = brightness_at(passes, PASS_DIFFUSE, x, y);
            float lit = brightness_at(passes, PASS_LIT, x, y);
            if (!(diffuse > BLACK && lit >= 0 && lit < firefly) ||
                !is_inside(passes, x, y, diffuse))
                continue;
            struct vector color = exr_pass_at(passes, PASS_DIFFUSE, x, y);
            struct tally *tally =
                &tallies[color_of((float)color.x, (float)color.y, (float)color.z)];
            tally->diffuse += diffuse + PAINT_GLOSS;
            tally->lit += lit;
        }
    }
}

void stand_in_measure(struct stand_in *stand_in, const struct exr_passes *passes)
{
    struct tally tallies[DARK_COLORS + 1] = {0};
    take_tallies(tallies, passes);
    const float doubt = BENEFIT_OF_DOUBT * DARK;
    float light = (tallies[DARK_COLORS].lit + doubt) / (tallies[DARK_COLORS].diffuse + doubt);
    *stand_in = (struct stand_in){0};
    for (int i = 0; i < DARK_COLORS; i++) {
        float excess =
            (tallies[i].lit / max_float(light, 0.5f) + doubt) / (tallies[i].diffuse + doubt);
        stand_in->shares[i] = sat((excess - EXCESS_FROM) / (EXCESS_FULLY - EXCESS_FROM));
        stand_in->has_shares |= stand_in->shares[i] > 0;
    }
}

INLINE void apply_as(const float *shares, float *const *diffuse, float *const *lit,
                     const float *alpha, int count, bool has_shares)
{
    float *r = diffuse[0], *g = diffuse[1], *b = diffuse[2];
    const float *lit_r = lit[0], *lit_g = lit[1], *lit_b = lit[2];
    EACH (i, count) {
        float gain = 1 / max_float(alpha[i], TINY);
        float share = has_shares ? shares[color_of(r[i] * gain, g[i] * gain, b[i] * gain)] : 0;
        share = choose(max_of_three(r[i], g[i], b[i]) > BLACK * alpha[i], share, 1);
        r[i] = mix(r[i], lit_r[i], share);
        g[i] = mix(g[i], lit_g[i], share);
        b[i] = mix(b[i], lit_b[i], share);
    }
}

KERNEL(extern, stand_in_apply,
       (const struct stand_in *stand_in, float *const *diffuse, float *const *lit,
        const float *alpha, int count),
       (stand_in, diffuse, lit, alpha, count))
{
    if (stand_in->has_shares)
        apply_as(stand_in->shares, diffuse, lit, alpha, count, true);
    else
        apply_as(stand_in->shares, diffuse, lit, alpha, count, false);
}
