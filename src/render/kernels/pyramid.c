#include "render/kernels/pyramid.h"

#include <string.h>

#include "base/kernel.h"

struct rect rect_coarser(struct rect rect, int levels)
{
    int x = rect.x >> levels, y = rect.y >> levels;
    return (struct rect){x, y, ((rect.x + rect.width - 1) >> levels) - x + 1,
                         ((rect.y + rect.height - 1) >> levels) - y + 1};
}

struct rect rect_finer(struct rect rect, int levels)
{
    int cell = 1 << levels;
    return (struct rect){rect.x * cell, rect.y * cell, rect.width * cell, rect.height * cell};
}

KERNEL(static, halve, (float *to, const float *from, int width, int height),
       (to, from, width, height))
{
    for (int y = 0; y < height; y++, to += width, from += 4 * width) {
        const float *below = from + 2 * width;
        EACH (x, width)
            to[x] = ((from[2 * x] + below[2 * x]) + (from[2 * x + 1] + below[2 * x + 1])) * 0.25f;
    }
}

struct patch pyramid_halve(struct scratch *scratch, struct patch fine, enum beyond beyond)
{
    struct patch coarse = patch_new(scratch, rect_coarser(fine.rect, 1), sizeof(float));
    struct scratch_mark mark = scratch_mark(scratch);
    fine = patch_crop(scratch, fine, rect_finer(coarse.rect, 1), beyond);
    halve(coarse.values, fine.values, coarse.rect.width, coarse.rect.height);
    scratch_release(scratch, mark);
    return coarse;
}

/* Cuts each gap between two values at a quarter and at three quarters, as Chaikin did with
 * corners. The rows are doubled as one long row, whose seams are then left out. */
KERNEL(static, subdivide, (struct patch fine, float *wide, struct patch coarse),
       (fine, wide, coarse))
{
    const float *from = coarse.values;
    int count = rect_area(coarse.rect), stride = 2 * coarse.rect.width;
    EACH (i, count - 1) {
        wide[2 * i] = 0.75f * from[i] + 0.25f * from[i + 1];
        wide[2 * i + 1] = 0.25f * from[i] + 0.75f * from[i + 1];
    }
    struct rect rect = fine.rect;
    wide += rect.x - (2 * coarse.rect.x + 1);
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const float *nearer = wide + ((y >> 1) - coarse.rect.y) * stride;
        const float *further = y & 1 ? nearer + stride : nearer - stride;
        float *to = patch_at(fine, rect.x, y);
        EACH (x, rect.width)
            to[x] = 0.75f * nearer[x] + 0.25f * further[x];
    }
}

struct patch pyramid_enlarge(struct scratch *scratch, struct patch coarse, int levels,
                             struct rect rect, enum beyond beyond)
{
    if (levels == 0)
        return patch_crop(scratch, coarse, rect, beyond);
    struct patch result = patch_new(scratch, rect, sizeof(float));
    struct scratch_mark mark = scratch_mark(scratch);
    struct rect around = rect_coarser(rect_grow(rect, 1), 1);
    struct patch half = pyramid_enlarge(scratch, coarse, levels - 1, around, beyond);
    subdivide(result, scratch_floats(scratch, 2 * rect_area(around)), half);
    scratch_release(scratch, mark);
    return result;
}

void pyramid_enlarge_into(struct scratch *scratch, struct patch fine, struct patch coarse,
                          int levels, enum beyond beyond)
{
    enum { STRIP_ROWS = 32 };
    for (int y = 0; y < fine.rect.height; y += STRIP_ROWS) {
        struct scratch_mark mark = scratch_mark(scratch);
        struct rect strip = {fine.rect.x, fine.rect.y + y, fine.rect.width, STRIP_ROWS};
        patch_paste(fine, pyramid_enlarge(scratch, coarse, levels, rect_intersect(strip, fine.rect),
                                          beyond));
        scratch_release(scratch, mark);
    }
}

struct patch pyramid_repeat(struct scratch *scratch, struct patch coarse, int levels,
                            struct rect rect)
{
    coarse = patch_crop(scratch, coarse, rect_coarser(rect, levels), BEYOND_ZERO);
    if (levels == 0)
        return coarse;
    struct patch fine = patch_new(scratch, rect, sizeof(uint32_t));
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        const uint32_t *from = patch_at(coarse, coarse.rect.x, y >> levels);
        uint32_t *to = patch_at(fine, rect.x, y);
        if (y > rect.y && y >> levels == (y - 1) >> levels)
            memcpy(to, to - rect.width, (size_t)rect.width * sizeof *to);
        else
            for (int x = 0; x < rect.width; x++)
                memcpy(to + x, from + ((rect.x + x) >> levels) - coarse.rect.x, sizeof *to);
    }
    return fine;
}
