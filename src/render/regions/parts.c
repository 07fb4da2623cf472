/* Small areas and strokes are too slight to be regions, so the parts around them grow over them. An
 * eye or a mouth then leaves no border, and an ink line between two parts leaves one down its
 * middle. A border's strength fades with its contrast and with the size of its parts, so that none
 * comes or goes from one frame to the next. */
#include "render/regions/parts.h"

#include "render/kernels/blur.h"
#include "render/regions/regions.h"

/* As shares of the basis. The first three are those of struct region_limits. */
#define LEAST_SIDE 0.016f
#define LEAST_WIDTH 0.005f
#define LEAST_DARK_WIDTH 0.014f
#define LEAST_SPOT 0.09f /* a region that lies within one other */
#define SHORT_BORDER 0.018f

#define FIRM_PIN 1.f
#define HALF_PIN 30.f /* over the basis: the pin of a border of half strength */

/* Cells beyond a crossing: over which an antialiased edge is spread, and a line such as mortar. */
enum { STEP_REACH = 1, LINE_REACH = 2 };

/* Contrasts, in levels of grey. */
enum {
    LEAST_TOLERANCE = 11,
    MOST_TOLERANCE = 40,
    FULL_CONTRAST = 40, /* past the tolerance */
    NOT_SOLID = 255,
};

/* How far a cell is from lying on an even gradient, or a third of that gradient if it is steep. */
INLINE int unevenness(uint32_t before, uint32_t own, uint32_t after)
{
    before = cell_is_solid(before) ? before : own;
    after = cell_is_solid(after) ? after : own;
    uint32_t mean = (before & after) + (((before ^ after) & 0xFEFEFEFE) >> 1);
    return max_int(2 * color_contrast(own, mean), color_contrast(before, after) >> 2);
}

KERNEL(static, find_unevenness, (uint8_t * levels, struct patch cells), (levels, cells))
{
    struct inner_run run = inner_run_of(cells.rect);
    const uint32_t *c = (const uint32_t *)cells.values + run.first;
    int width = cells.rect.width;
    levels += run.first;
    EACH (i, run.count) {
        int most = max_int(unevenness(c[i - 1], c[i], c[i + 1]),
                           unevenness(c[i - width], c[i], c[i + width]));
        levels[i] = (uint8_t)(cell_is_solid(c[i]) ? min_int(most, NOT_SOLID - 1) : NOT_SOLID);
    }
}

/* Grain and texture are no borders, so the tolerance rises with the lower quartile of a sample. */
static int tolerance_for(const uint8_t *levels, struct rect rect, float basis)
{
    int counts[NOT_SOLID + 1] = {0}, total = 0, quartile = 0;
    int step = max_int((int)(basis / 64), 1);
    for (int y = 1 + modulo(-rect.y - 1, step); y < rect.height - 1; y += step)
        for (int x = 1 + modulo(-rect.x - 1, step); x < rect.width - 1; x += step)
            counts[levels[y * rect.width + x]]++;
    for (int level = 0; level < NOT_SOLID; level++)
        total += counts[level];
    for (int below = counts[0]; 4 * below < total; below += counts[quartile])
        quartile++;
    return clamp_int(2 * quartile, LEAST_TOLERANCE, MOST_TOLERANCE);
}

/* The middle of an antialiased edge is even too, but it lies between two cells that are not. */
KERNEL(static, mark_cores,
       (uint8_t * is_core, const uint8_t *levels, struct rect rect, uint8_t tolerance),
       (is_core, levels, rect, tolerance))
{
    struct inner_run run = inner_run_of(rect);
    const uint8_t *at = levels + run.first;
    is_core += run.first;
    EACH (i, run.count)
        is_core[i] = (at[i] <= tolerance) & ((at[i - 1] <= tolerance) | (at[i + 1] <= tolerance)) &
                     ((at[i - rect.width] <= tolerance) | (at[i + rect.width] <= tolerance));
}

/* What lies round a region. */
struct surroundings {
    int32_t joined; /* a region of the same colour that it flows into, or itself */
    int32_t host;   /* the neighbour that has most of its border, if one has */
    int votes, host_length, length;
};

struct borders {
    struct regions regions;
    struct surroundings *around; /* by label */
    const uint32_t *colors;
    int tolerance;
    struct crossing {
        int from, to; /* cells side by side; `to` is to the right of `from`, or below it */
    } * crossings;
    int count;
};

INLINE int may_differ(const struct regions *regions, const uint8_t *is_core, int a, int b,
                      int tolerance)
{
    int is_grown = !(is_core[a] & is_core[b]);
    return (regions->labels[a] != regions->labels[b]) |
           ((regions->labels[a] != NO_REGION) & is_grown &
            (color_contrast(regions->ground[a], regions->ground[b]) > tolerance));
}

/* Bit 0 is set where a border may lie to a cell's right, and bit 1 where one may lie below it. */
KERNEL(static, mark_borders,
       (uint8_t * marks, struct regions regions, const uint8_t *is_core, struct rect rect,
        int tolerance),
       (marks, regions, is_core, rect, tolerance))
{
    int count = rect_area(rect) - rect.width;
    EACH (i, count)
        marks[i] = (uint8_t)(may_differ(&regions, is_core, i, i + 1, tolerance) |
                             may_differ(&regions, is_core, i, i + rect.width, tolerance) << 1);
}

static void list_crossings(struct scratch *scratch, struct borders *borders, const uint8_t *is_core,
                           struct rect rect)
{
    uint8_t *marks = scratch_take_zeroed(scratch, (size_t)rect_area(rect) + sizeof(uint64_t), 1);
    mark_borders(marks, borders->regions, is_core, rect, borders->tolerance);
    size_t most = 0;
    for (int i = 0; i < rect_area(rect); i++)
        most += marks[i];
    borders->crossings = scratch_take(scratch, most + 1, sizeof *borders->crossings);
    for (int i = 0; i < rect_area(rect); i += sizeof(uint64_t)) {
        uint64_t bits;
        for (memcpy(&bits, marks + i, sizeof bits); bits; bits &= bits - 1) {
            int bit = __builtin_ctzll(bits), from = i + bit / 8;
            borders->crossings[borders->count++] =
                (struct crossing){from, from + (bit % 8 ? rect.width : 1)};
        }
    }
}

static int32_t part_of(const struct borders *borders, int32_t label)
{
    struct surroundings *around = borders->around;
    while (around[label].joined != label)
        label = around[label].joined = around[around[label].joined].joined;
    return label;
}

/* How far either cell is from the colour of its region, as it is under a line of ink. */
static int paint_contrast(const struct borders *borders, struct crossing at)
{
    return max_int(color_contrast(borders->colors[at.from], borders->regions.ground[at.from]),
                   color_contrast(borders->colors[at.to], borders->regions.ground[at.to]));
}

static int ground_contrast(const struct borders *borders, struct crossing at)
{
    return color_contrast(borders->regions.ground[at.from], borders->regions.ground[at.to]);
}

/* A neck that is too narrow for a core, as between the eyes of a small face, divides nothing. */
static void join_through_necks(const struct borders *borders)
{
    for (int i = 0; i < borders->count; i++) {
        struct crossing at = borders->crossings[i];
        int32_t a = borders->regions.labels[at.from], b = borders->regions.labels[at.to];
        a = part_of(borders, a);
        b = part_of(borders, b);
        if (a != b && a != NO_REGION && b != NO_REGION &&
            2 * ground_contrast(borders, at) <= borders->tolerance &&
            2 * paint_contrast(borders, at) <= borders->tolerance) {
            borders->around[a].joined = b;
            borders->regions.areas[b] += borders->regions.areas[a];
        }
    }
}

/* Boyer and Moore's majority vote in the first round, and a count of the winner in the second. */
static void vote(struct surroundings *own, int32_t neighbour, int round)
{
    if (round == 0) {
        own->host = own->votes ? own->host : neighbour;
        own->votes += own->host == neighbour ? 1 : -1;
    } else {
        own->length++;
        own->host_length += own->host == neighbour && neighbour != NO_REGION;
    }
}

/* An eye, a button or a spot is paint, though it is larger than the smallest part. */
static void fade_spots(const struct borders *borders, float least_side)
{
    const struct regions *regions = &borders->regions;
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < borders->count; i++) {
            int32_t a = part_of(borders, regions->labels[borders->crossings[i].from]);
            int32_t b = part_of(borders, regions->labels[borders->crossings[i].to]);
            if (a != b) {
                vote(&borders->around[a], b, round);
                vote(&borders->around[b], a, round);
            }
        }
    }
    for (int32_t label = 1; label < regions->label_count; label++) {
        int32_t part = part_of(borders, label);
        const struct surroundings *around = &borders->around[part];
        float enclosed = (float)around->host_length / (float)max_int(around->length, 1);
        regions->weights[label] *= mix(
            1,
            share_past(min_float(0.25f * around->length, 1.5f * sqrtf((float)regions->areas[part])),
                       least_side),
            smoothstep(sat((enclosed - 0.6f) / 0.3f)));
    }
}

/* The cells so much further out on both sides, or the last solid ones. */
static struct crossing widened(const struct borders *borders, struct crossing at, int reach)
{
    int step = at.to - at.from;
    for (int i = 0; i < reach; i++) {
        at.from -= cell_is_solid(borders->colors[at.from - step]) ? step : 0;
        at.to += cell_is_solid(borders->colors[at.to + step]) ? step : 0;
    }
    return at;
}

/* The contrast that the drawing shows right there: as a step across the crossing, or as a line
 * along it. Regions that have merely grown together, in a gradient or under paint, have little. */
static int drawn_contrast(const struct borders *borders, struct crossing at)
{
    const uint32_t *colors = borders->colors;
    int before = widened(borders, at, STEP_REACH).from, after = widened(borders, at, STEP_REACH).to;
    int line = max_int(color_contrast(colors[before], colors[at.from]),
                       color_contrast(colors[after], colors[at.to]));
    int thick_ink = (int)(255 * cell_darkness(colors[at.from]));
    return max_int(max_int(color_contrast(colors[before], colors[after]), line), thick_ink);
}

static int brightness_of(uint32_t color)
{
    return max_int(max_int(byte_of(color, 0), byte_of(color, 1)), byte_of(color, 2));
}

/* Where regions meet under paint that is neither ink nor a thin line, the place is a guess. */
static float trust_in(const struct borders *borders, struct crossing at)
{
    const uint32_t *colors = borders->colors, *ground = borders->regions.ground;
    struct crossing wide = widened(borders, at, LINE_REACH);
    int paint = min_int(color_contrast(colors[wide.from], ground[at.from]),
                        color_contrast(colors[wide.to], ground[at.to]));
    paint = min_int(paint, paint_contrast(borders, at));
    int lighter = brightness_of(colors[at.from]) -
                  min_int(brightness_of(ground[at.from]), brightness_of(ground[at.to]));
    return 1 - sat((float)paint / FULL_CONTRAST - 1) * sat(1 + (float)lighter / FULL_CONTRAST);
}

static float border_strength(const struct borders *borders, struct crossing at)
{
    const struct regions *regions = &borders->regions;
    int32_t a = regions->labels[at.from], b = regions->labels[at.to];
    if (a == NO_REGION || b == NO_REGION)
        return 0;
    int contrast = ground_contrast(borders, at);
    if (part_of(borders, a) != part_of(borders, b)) /* a line may be all that divides them */
        contrast = max_int(contrast, paint_contrast(borders, at));
    contrast = min_int(contrast, drawn_contrast(borders, at));
    return smoothstep(sat((float)(contrast - borders->tolerance) / FULL_CONTRAST)) *
           trust_in(borders, at) * min_float(regions->weights[a], regions->weights[b]);
}

/* A crossing of some strength, by its cells in the plane of pins. */
struct stitch {
    int from, to;
    float strength;
};

static void raise_both(float *plane, struct stitch stitch, float value)
{
    plane[stitch.from] = max_float(plane[stitch.from], value);
    plane[stitch.to] = max_float(plane[stitch.to], value);
}

/* A border that is only a few cells long would be a dimple. How long it is shows in a blur. */
static void fade_short(struct scratch *scratch, struct stitch *stitches, int count,
                       struct patch zeros, float sigma)
{
    float *marks = zeros.values, of_a_line = 2 * blur_weight(0, sigma);
    for (int i = 0; i < count; i++)
        raise_both(marks, stitches[i], stitches[i].strength);
    blur_patch(scratch, zeros, zeros, sigma);
    for (int i = 0; i < count; i++) {
        float along = marks[stitches[i].from] / of_a_line;
        stitches[i].strength = min_float(stitches[i].strength, sat((along - 0.1f) * 1.2f));
    }
    memset(marks, 0, (size_t)rect_area(zeros.rect) * zeros.size);
}

static void pin_borders(struct scratch *scratch, float *pins, const struct borders *borders,
                        struct rect rect, float basis)
{
    struct rect inner = rect_grow(rect, -1);
    struct stitch *stitches = scratch_take(scratch, (size_t)borders->count + 1, sizeof *stitches);
    int count = 0;
    for (int i = 0; i < borders->count; i++) {
        struct crossing at = borders->crossings[i];
        float strength = border_strength(borders, at);
        if (strength == 0)
            continue;
        int from = (at.from / rect.width - 1) * inner.width + at.from % rect.width - 1;
        stitches[count++] =
            (struct stitch){from, from + (at.to == at.from + 1 ? 1 : inner.width), strength};
    }
    memset(pins, 0, (size_t)rect_area(inner) * sizeof *pins);
    fade_short(scratch, stitches, count, float_patch(inner, pins),
               max_float(SHORT_BORDER * basis, 1.5f));
    /* A membrane feels even a light pin along a whole border, so pins grow slowly at first. */
    float half = HALF_PIN / max_float(basis, 1);
    for (int i = 0; i < count; i++) {
        float strength = stitches[i].strength;
        raise_both(pins, stitches[i], half * strength / (1 - strength + half / FIRM_PIN));
    }
}

void parts_pin(struct scratch *scratch, struct patch cells, float basis, float *pins)
{
    struct scratch_mark mark = scratch_mark(scratch);
    int count = rect_area(cells.rect);
    uint8_t *levels = memset(patch_new(scratch, cells.rect, 1).values, NOT_SOLID, (size_t)count);
    find_unevenness(levels, cells);
    struct borders borders = {.colors = cells.values,
                              .tolerance = tolerance_for(levels, cells.rect, basis)};
    uint8_t *is_core = inner_run_array(scratch, cells.rect, 1);
    mark_cores(is_core, levels, cells.rect, (uint8_t)borders.tolerance);
    borders.regions =
        regions_find(scratch, cells, is_core,
                     (struct region_limits){LEAST_SIDE * basis, LEAST_WIDTH * basis,
                                            LEAST_DARK_WIDTH * basis, borders.tolerance});
    borders.around =
        scratch_take(scratch, (size_t)borders.regions.label_count, sizeof *borders.around);
    for (int32_t label = 0; label < borders.regions.label_count; label++)
        borders.around[label] = (struct surroundings){.joined = label};
    list_crossings(scratch, &borders, is_core, cells.rect);
    join_through_necks(&borders);
    fade_spots(&borders, LEAST_SPOT * basis);
    pin_borders(scratch, pins, &borders, cells.rect, basis);
    scratch_release(scratch, mark);
}
