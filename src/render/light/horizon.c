/* Rays run away from the light, at most a pixel apart, and each remembers its horizon: the highest
 * thing that it has passed, as the light sees it. That costs the same for any length of shadow,
 * and nothing is resampled twice, so edges stay sharp. A pixel asks the two rays beside it.
 *
 * A horizon is kept as a key that is constant along a line of light, so that one comparison
 * updates it. When it has been cast far enough, the best since then takes over.
 *
 * An object is only so thick, so a horizon has a floor too, below which light passes. Things that
 * overlap, as the ground and what stands on it do, make one slab. A ray keeps the highest slab, and
 * one under it. */
#include "render/light/horizon.h"

#include "base/maths.h"

#define NOTHING (-1e15f)
#define SHALLOWEST_DROP 0.25f

enum { SPARE_RAYS = 3, PADDING = SPARE_RAYS + 3 };
enum { BLOCK_LINES = 32, TRANSPOSED_ROWS = 8 };
enum { BEST, BEST_EXPIRY, NEXT, NEXT_EXPIRY, FLOOR, UNDER, UNDER_FLOOR, UNDER_EXPIRY, RAY_FIELDS };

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

/* The keys between which something blocks the light, and until when. */
struct slab {
    float top, floor, expiry;
};

INLINE struct slab slab_choose(bool condition, struct slab a, struct slab b)
{
    return (struct slab){choose(condition, a.top, b.top), choose(condition, a.floor, b.floor),
                         choose(condition, a.expiry, b.expiry)};
}

INLINE bool slabs_overlap(struct slab a, struct slab b)
{
    return (a.floor <= b.top) & (b.floor <= a.top);
}

/* The higher of the two, which reaches down through the other if they overlap. */
INLINE struct slab slabs_join(struct slab old, struct slab new)
{
    struct slab higher = slab_choose(new.top >= old.top, new, old);
    higher.floor = choose(slabs_overlap(old, new), min_float(old.floor, new.floor), higher.floor);
    return higher;
}

/* Across a gap, or beside a clear pixel, there is nothing in between. */
INLINE float ground_at(const float *heights, float at, int start, float gap)
{
    int left = floor_int(at);
    float a = heights[left - start], b = heights[left + 1 - start], share = at - left;
    return choose(fabsf(a - b) < gap, mix(a, b, share), choose(share < 0.5f, a, b));
}

/* `heights` is indexed from `start`, by pixel, and has PADDING on both sides. */
KERNEL(static, advance_rays,
       (const struct rays *rays, struct crossing crossing, const float *heights, int start,
        struct line line, struct sweep sweep),
       (rays, crossing, heights, start, line, sweep))
{
    float *best = rays->fields[BEST], *best_expiry = rays->fields[BEST_EXPIRY];
    float *next = rays->fields[NEXT], *next_expiry = rays->fields[NEXT_EXPIRY];
    float *floors = rays->fields[FLOOR], *under = rays->fields[UNDER];
    float *under_floor = rays->fields[UNDER_FLOOR], *under_expiry = rays->fields[UNDER_EXPIRY];
    float nearby_gain = sweep.is_nearby ? line.gain : 0;
    int first = rays->first, count = rays->count;
    EACH (i, count) {
        float ground =
            ground_at(heights, line.origin + (first + i) * line.spacing, start, sweep.thickness);
        bool has_expired = best_expiry[i]<line.travelled, is_ground = ground> NOTHING / 2;
        struct slab upper = {choose(has_expired, next[i], best[i]), floors[i],
                             choose(has_expired, next_expiry[i], best_expiry[i])};
        struct slab lower = {choose(under_expiry[i] < line.travelled, NOTHING, under[i]),
                             under_floor[i], under_expiry[i]};
        float runner_up = choose(has_expired, NOTHING, next[i]);

        /* A ray falls this far in one step, and must not slip through a slab. */
        float drop = fabsf(sweep.drop + (sweep.light_height - ground) * nearby_gain);
        float key = choose(is_ground, ground * line.gain + line.offset, NOTHING);
        float stretch = sqrtf(1 + square(line.shear + (first + i) * line.fan));
        struct slab own = {key,
                           choose(is_ground, key - (sweep.thickness + drop) * line.gain, NOTHING),
                           line.travelled + sweep.length / stretch};
        bool is_in_upper = (key >= upper.floor) & (upper.top > NOTHING);
        float horizon =
            choose(is_in_upper, upper.top, choose(key >= lower.floor, lower.top, NOTHING));
        crossing.ceiling[i] = (horizon - line.offset) / line.gain;
        crossing.ground[i] = choose(is_ground, ground, NOTHING);

        bool is_apart = is_ground & !slabs_overlap(upper, own), is_best = key >= upper.top;
        lower = slab_choose(is_apart, slabs_join(lower, slab_choose(is_best, upper, own)), lower);
        upper = slabs_join(upper, own);
        bool is_next = !is_apart & (key >= runner_up);
        next[i] = choose(is_best, NOTHING, choose(is_next, key, runner_up));
        next_expiry[i] = choose(is_next, own.expiry, next_expiry[i]);
        best[i] = upper.top;
        floors[i] = upper.floor;
        best_expiry[i] = upper.expiry;
        under[i] = lower.top;
        under_floor[i] = lower.floor;
        under_expiry[i] = lower.expiry;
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

/* The state of a sweep. Its rectangle has the lines as its rows. */
struct sweeper {
    const struct sweep *sweep;
    struct rect rect;
    struct rays rays, spare_rays;
    struct crossing crossing;
    float *ground, *shade;
};

static struct rays rays_new(struct scratch *scratch, int capacity)
{
    struct rays rays = {0};
    for (int field = 0; field < RAY_FIELDS; field++)
        rays.fields[field] = scratch_floats(scratch, capacity);
    return rays;
}

KERNEL(static, load_ground, (float *ground, const uint16_t *stored, int count, float unit),
       (ground, stored, count, unit))
{
    EACH (i, count)
        ground[i] = choose(stored[i] != 0, stored[i] * unit, NOTHING);
}

KERNEL(static, store_shade, (uint8_t * bytes, const float *shade, int count), (bytes, shade, count))
{
    EACH (i, count)
        bytes[i] = (uint8_t)to_byte(shade[i]);
}

/* The two patches hold the line as row y. */
static void sweep_line(struct sweeper *s, int y, struct patch heights, struct patch shadow)
{
    struct line line = line_at(s->sweep, y, s->rect.x, s->rect.width);
    if (line.count <= 0)
        return;
    struct rect read = rect_intersect(
        rect_grow((struct rect){line.first, y, line.count, 1}, PADDING), heights.rect);
    load_ground(s->ground + (read.x - s->rect.x), patch_at(heights, read.x, y), read.width,
                s->sweep->height_unit);
    struct rays old = s->rays;
    s->rays = s->spare_rays;
    s->spare_rays = old;
    carry_over(&s->rays, &old, &line);
    advance_rays(&s->rays, s->crossing, s->ground, s->rect.x, line, *s->sweep);
    shade_line(s->shade, s->ground + (line.first - s->rect.x), s->crossing, s->rays.first, line,
               s->sweep);
    store_shade(patch_at(shadow, line.first, y), s->shade, line.count);
}

static struct rect transposed(struct rect rect)
{
    return (struct rect){rect.y, rect.x, rect.height, rect.width};
}

INLINE void paste_transposed(struct patch to, struct patch from, struct rect part, size_t size)
{
    for (int y = part.y; y < part.y + part.height; y++) {
        uint8_t *row = patch_at(to, part.x, y);
        const uint8_t *column = patch_at(from, y, part.x);
        for (int x = 0; x < part.width; x++)
            memcpy(row + (size_t)x * size, column + (size_t)x * (size_t)from.rect.width * size,
                   size);
    }
}

/* Copies a few rows at a time, since a column by itself would miss the cache at every pixel. */
static void transpose(struct patch to, struct patch from)
{
    struct rect both = rect_intersect(to.rect, transposed(from.rect));
    for (int y = both.y; y < both.y + both.height; y += BLOCK_LINES) {
        for (int x = both.x; x < both.x + both.width; x += TRANSPOSED_ROWS) {
            struct rect part =
                rect_intersect((struct rect){x, y, TRANSPOSED_ROWS, BLOCK_LINES}, both);
            if (to.size == 1)
                paste_transposed(to, from, part, 1);
            else
                paste_transposed(to, from, part, 2);
        }
    }
}

static void sweep_block(struct sweeper *s, struct scratch *scratch, struct rect block,
                        struct patch heights, struct patch shadow)
{
    bool forwards = s->sweep->direction > 0;
    int first = forwards ? block.y : block.y + block.height - 1;
    int last = forwards ? block.y + block.height - 1 : block.y;
    struct line widest = line_at(s->sweep, last, block.x, block.width);
    if (widest.count <= 0)
        return;
    struct patch lines = heights, shades = shadow;
    if (s->sweep->by_columns) {
        struct rect part = {widest.first - PADDING, block.y, widest.count + 2 * PADDING,
                            block.height};
        lines = patch_new(scratch, rect_intersect(part, block), heights.size);
        shades = patch_new(scratch, lines.rect, shadow.size);
        transpose(lines, heights);
        transpose(shades, shadow);
    }
    for (int n = 0; n < block.height; n++)
        sweep_line(s, first + n * s->sweep->direction, lines, shades);
    if (s->sweep->by_columns)
        transpose(shadow, shades);
}

void horizon_sweep(struct scratch *scratch, const struct sweep *sweep, struct patch heights,
                   struct patch shadow)
{
    struct rect rect = sweep->by_columns ? transposed(heights.rect) : heights.rect;
    int capacity = 2 * (rect.width + PADDING), blocks = divide_up(rect.height, BLOCK_LINES);
    struct sweeper sweeper = {
        .sweep = sweep,
        .rect = rect,
        .rays = rays_new(scratch, capacity),
        .spare_rays = rays_new(scratch, capacity),
        .crossing = {scratch_floats(scratch, capacity), scratch_floats(scratch, capacity)},
        .ground = scratch_filled(scratch, rect.width + 2 * PADDING, NOTHING) + PADDING,
        .shade = scratch_floats(scratch, rect.width),
    };
    for (int n = 0; n < blocks; n++) {
        struct scratch_mark mark = scratch_mark(scratch);
        int y = rect.y + (sweep->direction > 0 ? n : blocks - 1 - n) * BLOCK_LINES;
        sweep_block(&sweeper, scratch,
                    rect_intersect((struct rect){rect.x, y, rect.width, BLOCK_LINES}, rect),
                    heights, shadow);
        scratch_release(scratch, mark);
    }
}
