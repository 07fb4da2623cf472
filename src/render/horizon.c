/* Rays run away from the light, at most a pixel apart, and each remembers its horizon: the highest
 * thing that it has passed, as the light sees it. That costs the same for any length of shadow,
 * and nothing is resampled twice, so edges stay sharp. A pixel asks the two rays beside it.
 *
 * A horizon is kept as a key that is constant along a line of light, so that one comparison
 * updates it. When it has been cast far enough, the best since then takes over. */
#include "render/horizon.h"

#include "render/maths.h"

#define NOTHING (-1e15f)
#define SHALLOWEST_DROP 0.25f

enum { SPARE_RAYS = 3, PADDING = SPARE_RAYS + 3 };
enum { BEST, BEST_EXPIRY, NEXT, NEXT_EXPIRY, RAY_FIELDS };

struct rays {
    int first, count, level;
    float *fields[RAY_FIELDS];
};

/* One line of pixels, and how the rays cross it. */
struct line {
    float travelled;       /* lines since the light, or since the frame's corner */
    int level;             /* the rays of a nearby light double in number at each power of two */
    float origin, spacing; /* ray j is at origin + j * spacing, where pixel centres are whole */
    float shear, fan;      /* and moves by shear + j * fan to the next line */
    float gain, offset;    /* key = height * gain + offset */
    int first, count;      /* its pixels in this sweep */
};

static struct line line_at(const struct sweep *sweep, int across, int first, int count)
{
    struct line line = {.first = first, .count = count, .spacing = 1, .gain = 1};
    if (!sweep->is_nearby) {
        line.travelled = (float)(across * sweep->direction);
        line.origin = line.travelled * sweep->shear;
        line.shear = sweep->shear;
        line.offset = line.travelled * sweep->drop;
        return line;
    }
    line.travelled = (across + 0.5f - sweep->light_across) * sweep->direction;
    line.origin = sweep->light_along - 0.5f;
    if (line.travelled < 0.5f)
        return (struct line){0};
    line.spacing = frexpf(line.travelled, &line.level);
    line.fan = line.spacing / line.travelled;
    line.gain = 1 / line.travelled;
    line.offset = -sweep->light_height * line.gain;
    line.first = max_int(first, ceil_int(line.origin - line.travelled));
    line.count = min_int(first + count, floor_int(line.origin + line.travelled) + 1) - line.first;
    return line;
}

/* Rays that are new start with no horizon, or with their neighbour's if they come of doubling. */
static void carry_over(struct rays *to, const struct rays *from, const struct line *line)
{
    to->level = line->level;
    to->first = floor_int((line->first - line->origin) / line->spacing) - SPARE_RAYS;
    to->count = ceil_int(line->count / line->spacing) + 2 * SPARE_RAYS + 1;
    int doublings = from->count ? to->level - from->level : 0;
    for (int field = 0; field < RAY_FIELDS; field++) {
        float *values = to->fields[field];
        for (int i = 0; i < to->count; i++) {
            int old = ((to->first + i) >> doublings) - from->first;
            bool is_known = old >= 0 && old < from->count;
            int run = is_known && !doublings ? min_int(to->count - i, from->count - old) : 0;
            if (run > 0) {
                memcpy(values + i, from->fields[field] + old, (size_t)run * sizeof *values);
                i += run - 1;
            } else {
                values[i] = is_known ? from->fields[field][old] : NOTHING;
            }
        }
    }
}

/* What each ray brings to the line: the top of its shadow, and the ground under it. */
struct crossing {
    float *ceiling, *ground;
};

/* `heights` is indexed from `start`, by pixel, and has PADDING on both sides. */
KERNEL(static, advance_rays,
       (const struct rays *rays, struct crossing crossing, const float *heights, int start,
        struct line line, float length),
       (rays, crossing, heights, start, line, length))
{
    float *best = rays->fields[BEST], *best_expiry = rays->fields[BEST_EXPIRY];
    float *next = rays->fields[NEXT], *next_expiry = rays->fields[NEXT_EXPIRY];
    int first = rays->first, count = rays->count;
    EACH (i, count) {
        float at = line.origin + (first + i) * line.spacing;
        int left = floor_int(at);
        float a = heights[left - start], b = heights[left + 1 - start], share = at - left;
        float ground =
            choose(min_float(a, b) > NOTHING, mix(a, b, share), choose(share < 0.5f, a, b));

        bool has_expired = best_expiry[i] < line.travelled;
        float horizon = choose(has_expired, next[i], best[i]);
        float expiry = choose(has_expired, next_expiry[i], best_expiry[i]);
        float runner_up = choose(has_expired, NOTHING, next[i]);
        crossing.ceiling[i] = (horizon - line.offset) / line.gain;
        crossing.ground[i] = ground;

        float key = choose(ground > NOTHING, ground * line.gain + line.offset, NOTHING);
        float stretch = sqrtf(1 + square(line.shear + (first + i) * line.fan));
        float own_expiry = line.travelled + length / stretch;
        best[i] = max_float(key, horizon);
        best_expiry[i] = choose(key >= horizon, own_expiry, expiry);
        next[i] = choose(key >= horizon, NOTHING, max_float(key, runner_up));
        next_expiry[i] = choose(key >= runner_up, own_expiry, next_expiry[i]);
    }
}

/* A ray's shadow must be above both the pixel and the ray's own ground. Either test alone would
 * streak: the first on slopes, the second along cliffs. */
KERNEL(static, shade_line,
       (float *shade, const float *heights, struct crossing crossing, int first_ray,
        struct line line, const struct sweep *sweep),
       (shade, heights, crossing, first_ray, line, sweep))
{
    float bias = sweep->bias, far_drop = sweep->drop;
    float light_height = sweep->light_height, nearby_gain = sweep->is_nearby ? line.gain : 0;
    EACH (i, line.count) {
        float ray = (line.first + i - line.origin) / line.spacing, height = heights[i];
        int left = floor_int(ray), k = left - first_ray;
        float drop = max_float(far_drop + (light_height - height) * nearby_gain, SHALLOWEST_DROP);
        float a = crossing.ceiling[k] - max_float(height, crossing.ground[k]) - bias;
        float b = crossing.ceiling[k + 1] - max_float(height, crossing.ground[k + 1]) - bias;
        shade[i] = choose(height > NOTHING,
                          mix(sat(a / drop + 0.5f), sat(b / drop + 0.5f), ray - left), 0);
    }
}

static struct rays rays_new(struct scratch *scratch, int capacity)
{
    struct rays rays = {0};
    for (int field = 0; field < RAY_FIELDS; field++)
        rays.fields[field] = scratch_floats(scratch, capacity);
    return rays;
}

void horizon_sweep(struct scratch *scratch, const struct sweep *sweep, struct patch heights,
                   struct patch shadow)
{
    struct rect rect = heights.rect;
    if (sweep->by_columns)
        rect = (struct rect){rect.y, rect.x, rect.height, rect.width};
    int along_step = sweep->by_columns ? heights.rect.width : 1;
    int across_step = sweep->by_columns ? 1 : heights.rect.width;
    int capacity = 2 * (rect.width + PADDING);
    struct rays rays[2] = {rays_new(scratch, capacity), rays_new(scratch, capacity)};
    struct crossing crossing = {scratch_floats(scratch, capacity),
                                scratch_floats(scratch, capacity)};
    float *ground = scratch_filled(scratch, rect.width + 2 * PADDING, NOTHING) + PADDING;
    float *shade = scratch_floats(scratch, rect.width);

    for (int n = 0, turn = 0; n < rect.height; n++) {
        int across = sweep->direction > 0 ? n : rect.height - 1 - n;
        struct line line = line_at(sweep, rect.y + across, rect.x, rect.width);
        if (line.count <= 0)
            continue;
        int skipped = line.first - rect.x;
        const uint16_t *stored = (uint16_t *)heights.values + across * across_step;
        int end = min_int(skipped + line.count + PADDING, rect.width);
        for (int i = max_int(skipped - PADDING, 0); i < end; i++)
            ground[i] =
                stored[i * along_step] ? stored[i * along_step] * sweep->height_unit : NOTHING;

        turn = !turn;
        carry_over(&rays[turn], &rays[!turn], &line);
        advance_rays(&rays[turn], crossing, ground, rect.x, line, sweep->length);
        shade_line(shade, ground + skipped, crossing, rays[turn].first, line, sweep);
        uint8_t *bytes = (uint8_t *)shadow.values + across * across_step + skipped * along_step;
        for (int i = 0; i < line.count; i++)
            bytes[i * along_step] = (uint8_t)to_byte(shade[i]);
    }
}
