/* A bilateral filter takes out grain and texture, and leaves edges. What is left is cut along
 * contours of brightness and hue, and each connected piece takes its own mean colour, not that of
 * its step: an area that was flat already keeps its colour. */
#include "render/regions/flat_areas.h"

#include "render/regions/regions.h"

/* At full strength. Lengths are shares of the basis, and contrasts levels of grey. */
#define SMOOTHING_REACH 0.016f
#define LEAST_SIDE 0.012f
#define TEXTURE_CONTRAST 52.f
#define TONE_STEP 40.f

enum { RUN = 32 };

INLINE float likeness(uint32_t own, uint32_t other, float per_level)
{
    return choose(cell_is_solid(other), sat(1 - color_contrast(own, other) * per_level), 0);
}

INLINE void smooth_run(uint32_t *to, const uint32_t *before, const uint32_t *own,
                       const uint32_t *after, int count, float per_level)
{
    float weights[2][RUN]; /* apart, since one long chain would keep the CPU waiting */
    EACH (i, count) {
        weights[0][i] = likeness(own[i], before[i], per_level);
        weights[1][i] = likeness(own[i], after[i], per_level);
    }
    EACH (i, count) {
        float a = weights[0][i], b = weights[1][i], scale = 1 / (1 + a + b);
        uint32_t cell = own[i] & 0xFF000000;
        for (int c = 0; c < 3; c++) {
            float sum = byte_of(own[i], c) + a * byte_of(before[i], c) + b * byte_of(after[i], c);
            cell |= (uint32_t)(int)(sum * scale + 0.5f) << 8 * c;
        }
        to[i] = cell;
    }
}

/* Where neighbours are all alike, as in a margin or a flat colour, there is nothing to smooth. */
KERNEL(static, smooth_row, (uint32_t * to, const uint32_t *const *rows, int count, float per_level),
       (to, rows, count, per_level))
{
    const uint32_t *before = rows[0], *own = rows[1], *after = rows[2];
    int x = 0;
    for (; x + RUN <= count; x += RUN) {
        uint32_t differences = 0;
        for (int i = x; i < x + RUN; i++)
            differences |= (before[i] ^ own[i]) | (after[i] ^ own[i]);
        if (differences)
            smooth_run(to + x, before + x, own + x, after + x, RUN, per_level);
        else
            memcpy(to + x, own + x, RUN * sizeof *to);
    }
    smooth_run(to + x, before + x, own + x, after + x, count - x, per_level);
}

/* One round of an a-trous bilateral filter, across and then down. */
static void smooth(struct scratch *scratch, struct patch cells, int stride, float contrast)
{
    struct scratch_mark mark = scratch_mark(scratch);
    int width = cells.rect.width, height = cells.rect.height;
    uint32_t *colors = cells.values, *across = patch_new(scratch, cells.rect, cells.size).values;
    uint32_t *padded = scratch_take_zeroed(scratch, (size_t)width + 2 * (size_t)stride, cells.size);
    const uint32_t *clear = scratch_take_zeroed(scratch, (size_t)width, cells.size);
    for (int y = 0; y < height; y++) {
        memcpy(padded + stride, colors + y * width, (size_t)width * cells.size);
        const uint32_t *rows[] = {padded, padded + stride, padded + 2 * stride};
        smooth_row(across + y * width, rows, width, 1 / contrast);
    }
    for (int y = 0; y < height; y++) {
        const uint32_t *row = across + y * width;
        const uint32_t *rows[] = {y >= stride ? row - stride * width : clear, row,
                                  y + stride < height ? row + stride * width : clear};
        smooth_row(colors + y * width, rows, width, 1 / contrast);
    }
    scratch_release(scratch, mark);
}

/* Numbers each cell's step of brightness and hue. Greys lie in the middle of a step of hue. */
KERNEL(static, number_tones, (int32_t * tones, const uint32_t *cells, int count, float step),
       (tones, cells, count, step))
{
    float per_tone = 1 / step, per_hue = 0.7f / step;
    EACH (i, count) {
        float r = byte_of(cells[i], 0), g = byte_of(cells[i], 1), b = byte_of(cells[i], 2);
        int tone = (int)(luminance(r, g, b) * per_tone);
        int red = (int)((r - g) * per_hue + 128.5f);
        int blue = (int)((b - 0.5f * (r + g)) * per_hue + 128.5f);
        tones[i] = cell_is_solid(cells[i]) ? tone << 16 | red << 8 | blue : -1;
    }
}

KERNEL(static, mark_cores, (uint8_t * is_core, const int32_t *tones, struct rect rect),
       (is_core, tones, rect))
{
    struct inner_run run = inner_run_of(rect);
    const int32_t *at = tones + run.first;
    is_core += run.first;
    /* Only three neighbours need agree for two tones never to touch, even at a corner. */
    EACH (i, run.count) {
        int32_t own = at[i], right = at[i + 1];
        int is_alike = (right == own) | (right < 0);
        for (int dx = -1; dx <= 1; dx++)
            is_alike &= (at[i + rect.width + dx] == own) | (at[i + rect.width + dx] < 0);
        is_core[i] = (uint8_t)((own >= 0) & is_alike);
    }
}

static const uint8_t *find_cores(struct scratch *scratch, struct patch cells, float step)
{
    uint8_t *is_core = inner_run_array(scratch, cells.rect, 1);
    struct scratch_mark mark = scratch_mark(scratch);
    int32_t *tones = patch_new(scratch, cells.rect, sizeof *tones).values;
    number_tones(tones, cells.values, rect_area(cells.rect), step);
    mark_cores(is_core, tones, cells.rect);
    scratch_release(scratch, mark);
    return is_core;
}

static void fill_with_means(struct scratch *scratch, struct patch cells, const uint8_t *is_core,
                            const struct regions *regions)
{
    uint32_t *colors = cells.values;
    int count = rect_area(cells.rect);
    uint64_t(*sums)[3] = scratch_take_zeroed(scratch, (size_t)regions->label_count, sizeof *sums);
    uint32_t *means = scratch_take_zeroed(scratch, (size_t)regions->label_count, sizeof *means);
    for (int i = 0; i < count; i++)
        for (int c = 0; c < 3 && is_core[i]; c++)
            sums[regions->labels[i]][c] += (uint64_t)byte_of(colors[i], c);
    for (int label = 1; label < regions->label_count; label++) {
        uint64_t area = (uint64_t)max_int(regions->areas[label], 1);
        for (int c = 0; c < 3; c++)
            means[label] |= (uint32_t)((sums[label][c] + area / 2) / area) << 8 * c;
    }
    for (int i = 0; i < count; i++)
        if (regions->labels[i] != NO_REGION)
            colors[i] = means[regions->labels[i]] | 0xFF000000;
}

int flat_areas_reach(float basis, float strength)
{
    return (int)max_float(strength * SMOOTHING_REACH * basis, 2);
}

void flat_areas_fill(struct scratch *scratch, struct patch cells, float basis, float strength)
{
    float contrast = mix(8, TEXTURE_CONTRAST, strength), step = mix(4, TONE_STEP, strength);
    smooth(scratch, cells, 1, contrast);
    for (int stride = 1; stride <= flat_areas_reach(basis, strength); stride *= 2)
        smooth(scratch, cells, stride, contrast * (stride > 2 ? 0.6f : 1));
    smooth(scratch, cells, 2, contrast);
    smooth(scratch, cells, 1, contrast);
    const uint8_t *is_core = find_cores(scratch, cells, step);
    struct region_limits limits = {strength * max_float(LEAST_SIDE * basis, 4),
                                   .tolerance = (int)(step / 3)};
    struct regions regions = regions_find(scratch, cells, is_core, limits);
    fill_with_means(scratch, cells, is_core, &regions);
}
