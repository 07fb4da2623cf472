/* A pixel artist shades by going darker and turning the hue a little away from yellow, at about the
 * same saturation. Each pair of colours gets a cost for how unlike such a step it is. The cheapest
 * pairs are joined first, one to one, so that a skin and a tunic of nearby hues each keep their own
 * shades. An end that is left may then run into another ramp, but only if it fits well.
 *
 * Where the colours lie does not count, so that the frames of an animation agree. */
#include "render/finish/ramp_links.h"

#include <stdlib.h>

#include "base/memory.h"

/* All in OKLab. */
#define LEAST_STEP 0.035f /* of lightness */
#define MOST_STEP 0.32f
#define INK_LIGHTNESS 0.24f /* what is darker is line work, which no shadow may merge with */
#define GREY_CHROMA 0.02f
#define TWIN_DISTANCE 0.05f /* nearer colours are one to the eye, and share their steps */
#define JOINING_COST 0.4f   /* of running into another ramp; 1 is the most for a ramp's own step */

/* The hue of sunlight, as a unit vector. */
static const struct oklab WARM = {0, -0.26f, 0.966f};

/* From 0 for blue to 1 for yellow. */
INLINE float warmth_of(struct oklab color)
{
    return 0.5f +
           0.5f * (color.a * WARM.a + color.b * WARM.b) / max_float(oklab_chroma(color), TINY);
}

/* Yellow and what is redder go round to blue by way of red, and lime by way of green. */
INLINE bool cools_by_red(struct oklab color)
{
    return 0.906f * color.a + 0.423f * color.b > 0;
}

/* What the costs ask of one colour, worked out once for its hundreds of pairs. */
struct traits {
    float l, a, b;
    float chroma, saturation, hue_a, hue_b, warmth, cools_by_red;
    float count;
};

static struct traits traits_of(const struct ramp_color *color)
{
    struct oklab lab = color->lab;
    float chroma = oklab_chroma(lab), length = max_float(chroma, TINY);
    return (struct traits){lab.l,
                           lab.a,
                           lab.b,
                           chroma,
                           chroma / max_float(lab.l, TINY),
                           lab.a / length,
                           lab.b / length,
                           warmth_of(lab),
                           cools_by_red(lab),
                           (float)color->count};
}

/* Each of these is 1 where a step stops being plausible. */

INLINE float hue_misfit(struct traits light, struct traits dark)
{
    float chord = sqrtf(square(light.hue_a - dark.hue_a) +
                        square(light.hue_b - dark.hue_b)); /* about radians */
    bool is_cooler = dark.warmth < light.warmth;
    bool same_way = light.cools_by_red == dark.cools_by_red;
    float cooling = choose(is_cooler & same_way,
                           0.68f * light.warmth * sat((light.l - dark.l) * (1 / 0.15f)), 0);
    return chord / (0.32f + cooling) * sat(min_float(light.chroma, dark.chroma) * (1 / 0.04f));
}

INLINE float chroma_misfit(struct traits light, struct traits dark)
{
    /* The palest colours cannot be saturated, so their shades gain in chroma, and never grey. */
    float paleness = sat((light.l - 0.65f) / 0.25f);
    float room = 0.04f + 0.4f * (light.l - dark.l) * paleness;
    float kept = dark.saturation / light.saturation;
    return max_float((dark.chroma - light.chroma) / room, (1 - kept) / mix(0.6f, 0.3f, paleness));
}

/* A grey's shade is grey, or a little cool. This one is squared already. */
INLINE float grey_misfit(struct traits light, struct traits dark)
{
    float drift = square(dark.a - light.a) + square(dark.b - light.b);
    return drift * (1 / square(mix(0.06f, 0.018f, dark.warmth)));
}

/* For a step of LEAST_STEP to MOST_STEP. */
INLINE float step_cost(struct traits light, struct traits dark)
{
    float step = light.l - dark.l;
    /* A near-white has too little hue to tell its own deep shade from another material's. */
    bool is_too_deep = (light.l > 0.88f) & (light.chroma < 0.05f) & (step > 0.7f * MOST_STEP);
    float misfit =
        choose(light.chroma < GREY_CHROMA, grey_misfit(light, dark),
               square(hue_misfit(light, dark)) + square(max_float(chroma_misfit(light, dark), 0)));
    return choose(is_too_deep, INFINITY, square(step * (1 / 0.55f)) + misfit);
}

/* A few stray pixels are seldom the shade of a large area. */
INLINE float rarity_cost(float a, float b)
{
    return 0.3f * sat(1 - 10 * (min_float(a, b) + 1) / (max_float(a, b) + 1));
}

typedef float ladder_values[LIMIT_RAMP_COLORS];

/* The colours from dark to light, so that those a step above one of them lie side by side. */
struct ladder {
    const struct ramp_color *colors[LIMIT_RAMP_COLORS];
    ladder_values l, a, b, chroma, saturation, hue_a, hue_b, warmth, cools_by_red, counts;
};

INLINE struct traits traits_at(const struct ladder *ladder, int i)
{
    return (struct traits){ladder->l[i],      ladder->a[i],          ladder->b[i],
                           ladder->chroma[i], ladder->saturation[i], ladder->hue_a[i],
                           ladder->hue_b[i],  ladder->warmth[i],     ladder->cools_by_red[i],
                           ladder->counts[i]};
}

/* This order also settles ties between steps, whatever order the colours were found in. */
static int compare_lightness(const void *left, const void *right)
{
    const struct ramp_color *a = *(const struct ramp_color *const *)left;
    const struct ramp_color *b = *(const struct ramp_color *const *)right;
    if (a->lab.l != b->lab.l)
        return a->lab.l < b->lab.l ? -1 : 1;
    return (a->pixel > b->pixel) - (a->pixel < b->pixel);
}

static void fill_ladder(struct ladder *ladder, const struct ramp_color *colors, int count)
{
    for (int i = 0; i < count; i++)
        ladder->colors[i] = &colors[i];
    qsort(ladder->colors, (size_t)count, sizeof(void *), compare_lightness);
    for (int i = 0; i < count; i++) {
        struct traits own = traits_of(ladder->colors[i]);
        ladder->l[i] = own.l;
        ladder->a[i] = own.a;
        ladder->b[i] = own.b;
        ladder->chroma[i] = own.chroma;
        ladder->saturation[i] = own.saturation;
        ladder->hue_a[i] = own.hue_a;
        ladder->hue_b[i] = own.hue_b;
        ladder->warmth[i] = own.warmth;
        ladder->cools_by_red[i] = own.cools_by_red;
        ladder->counts[i] = own.count;
    }
}

KERNEL(static, find_costs,
       (float *costs, const struct ladder *ladder, int dark, int first, int count),
       (costs, ladder, dark, first, count))
{
    struct traits shade = traits_at(ladder, dark);
    EACH (i, count)
        costs[i] = step_cost(traits_at(ladder, first + i), shade) +
                   rarity_cost(ladder->counts[first + i], shade.count);
}

struct step {
    float cost;
    int16_t ends[2]; /* DARKER and LIGHTER */
};

struct steps {
    struct step *items;
    size_t count, capacity;
};

static bool find_steps(struct steps *steps, const struct ramp_color *colors, int count,
                       struct diag *diag)
{
    struct ladder ladder;
    float costs[LIMIT_RAMP_COLORS];
    fill_ladder(&ladder, colors, count);
    for (int dark = 0, first = 0, end = 0; dark < count; dark++) {
        while (first < count && ladder.l[first] - ladder.l[dark] < LEAST_STEP)
            first++;
        while (end < count && ladder.l[end] - ladder.l[dark] <= MOST_STEP)
            end++;
        if (ladder.l[dark] < INK_LIGHTNESS || first == end)
            continue;
        if (!memory_reserve(&steps->items, &steps->capacity, steps->count + (size_t)(end - first),
                            sizeof *steps->items, diag))
            return false;
        find_costs(costs, &ladder, dark, first, end - first);
        for (int light = first; light < end; light++) {
            steps->items[steps->count] = (struct step){
                costs[light - first],
                {(int16_t)(ladder.colors[dark] - colors), (int16_t)(ladder.colors[light] - colors)},
            };
            steps->count += costs[light - first] < 1;
        }
    }
    return true;
}

/* A cost from 0 to 1 has 30 bits, which order as the numbers do. */
enum { DIGIT_BITS = 10, COST_BITS = 30 };

static uint32_t digit_of(const struct step *step, int shift)
{
    return (uint32_t)bits_of(step->cost) >> shift & ((1 << DIGIT_BITS) - 1);
}

/* A radix sort, since smooth art has tens of thousands of steps. Equal costs keep their order. */
static bool sort_steps(struct steps *steps, struct diag *diag)
{
    struct step *spare = memory_alloc(steps->count, sizeof *spare, diag);
    if (!spare)
        return false;
    for (int shift = 0; shift < COST_BITS; shift += DIGIT_BITS) {
        struct step *from = steps->items;
        uint32_t starts[(1 << DIGIT_BITS) + 1] = {0};
        for (size_t i = 0; i < steps->count; i++)
            starts[digit_of(&from[i], shift) + 1]++;
        for (size_t digit = 1; digit < COUNT_OF(starts); digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < steps->count; i++)
            spare[starts[digit_of(&from[i], shift)]++] = from[i];
        steps->items = spare;
        spare = from;
    }
    steps->capacity = steps->count;
    free(spare);
    return true;
}

static void join_one_to_one(struct ramp_color *colors, const struct step *step)
{
    struct ramp_color *dark = &colors[step->ends[DARKER]], *light = &colors[step->ends[LIGHTER]];
    if (light->next[DARKER] == NO_STEP && dark->next[LIGHTER] == NO_STEP) {
        light->next[DARKER] = step->ends[DARKER];
        dark->next[LIGHTER] = step->ends[LIGHTER];
    }
}

/* The colour that is joined keeps its own way back. */
static void join_loose_end(struct ramp_color *colors, const struct step *step, int way)
{
    struct ramp_color *loose = &colors[step->ends[!way]];
    if (loose->next[way] != NO_STEP)
        return;
    int rival = colors[step->ends[way]].next[!way];
    bool is_twin = rival != NO_STEP &&
                   oklab_distance_squared(loose->lab, colors[rival].lab) < square(TWIN_DISTANCE);
    if (step->cost < JOINING_COST || is_twin)
        loose->next[way] = step->ends[way];
}

bool ramps_link(struct ramp_color *colors, int count, struct diag *diag)
{
    struct steps steps = {0};
    for (int i = 0; i < count; i++) {
        colors[i].lab = oklab_of_pixel(colors[i].pixel);
        colors[i].next[DARKER] = colors[i].next[LIGHTER] = NO_STEP;
    }
    bool ok = find_steps(&steps, colors, count, diag) && sort_steps(&steps, diag);
    for (size_t i = 0; ok && i < steps.count; i++)
        join_one_to_one(colors, &steps.items[i]);
    for (size_t i = 0; ok && i < 2 * steps.count; i++)
        join_loose_end(colors, &steps.items[i / 2], i % 2);
    free(steps.items);
    return ok;
}

/* The hue turns by about `radians` towards yellow, or away from it if that is negative. */
static struct oklab turned(struct oklab color, float radians)
{
    float sine = (color.a * WARM.b - color.b * WARM.a) / max_float(oklab_chroma(color), TINY);
    /* Yellow itself goes to orange, and blue, which is as cool as can be, stays. */
    float turn = radians < 0 && warmth_of(color) > 0.97f ? 1.5f * radians
                                                         : radians * (2 * sat(2 * sine + 0.5f) - 1);
    return (struct oklab){color.l, color.a - turn * color.b, color.b + turn * color.a};
}

static uint32_t step_beyond(struct oklab end, int way)
{
    struct oklab color = turned(end, way == DARKER ? -0.18f : 0.14f);
    float paleness = 1 - sat(oklab_chroma(end) / 0.03f);
    color.l = way == DARKER ? end.l - min_float(0.2f * end.l, 0.125f) : end.l + 0.08f;
    /* A shadow keeps the saturation of a strong colour, and deepens that of a pale one. */
    float scale =
        way == DARKER ? mix(1.3f, 0.96f * color.l / end.l, sat(oklab_chroma(end) / 0.11f)) : 0.95f;
    color.a *= scale;
    color.b = color.b * scale - (way == DARKER ? 0.022f * paleness : 0);
    struct rgb rgb = oklab_to_srgb(color);
    return pixel_of(rgb.r, rgb.g, rgb.b, 1);
}

static bool can_gain(const struct ramp_color *color, int way)
{
    return color->next[way] == NO_STEP && color->lab.l > INK_LIGHTNESS + 0.06f &&
           (way == DARKER || color->lab.l < 0.88f);
}

static bool stands_alone(const struct ramp_color *color)
{
    return can_gain(color, DARKER) && color->next[LIGHTER] == NO_STEP;
}

/* Returns the new count. */
static int gain(struct ramp_color *colors, int count, int own_count, int end, int way)
{
    uint32_t pixel = step_beyond(colors[end].lab, way);
    colors[count] = (struct ramp_color){pixel, 0, oklab_of_pixel(pixel), {NO_STEP, NO_STEP}};
    for (int i = 0; i < own_count; i++)
        if (colors[i].next[way] == NO_STEP &&
            oklab_distance_squared(colors[i].lab, colors[end].lab) < square(TWIN_DISTANCE / 2))
            colors[i].next[way] = count;
    return count + 1;
}

/* The end that most pixels would use, as twice its number plus its way; or NO_STEP. */
static int neediest_end(const struct ramp_color *colors, int count)
{
    int best = NO_STEP;
    uint64_t most = 0;
    for (int end = 0; end < 2 * count; end++) {
        const struct ramp_color *color = &colors[end / 2];
        int before = color->next[!(end % 2)];
        /* A shadow that the step before falls into loses its drawing, unless it moves on too. */
        uint32_t falling = end % 2 == DARKER && before != NO_STEP ? colors[before].count : 0;
        uint64_t need = (uint64_t)(color->count + falling) << 24 | (color->pixel & 0xFFFFFF);
        if (can_gain(color, end % 2) && need > most) {
            most = need;
            best = end;
        }
    }
    return best;
}

/* Every colour without a ramp needs a shadow. Beyond that, art that is shaded already grows by two
 * fifths, and flat art by all that it needs. */
int ramps_extend(struct ramp_color *colors, int count)
{
    int own_count = count, alone = 0, linked = 0;
    for (int i = 0; i < own_count; i++) {
        alone += stands_alone(&colors[i]);
        linked += colors[i].next[DARKER] != NO_STEP || colors[i].next[LIGHTER] != NO_STEP;
    }
    for (int i = 0; i < own_count; i++)
        if (stands_alone(&colors[i]))
            count = gain(colors, count, own_count, i, DARKER);
    int most = own_count + max_int((2 * own_count + 2) / 5, 2 * alone - linked);
    for (int end; count < most && (end = neediest_end(colors, own_count)) != NO_STEP;)
        count = gain(colors, count, own_count, end / 2, end % 2);
    return count;
}
