#include "render/kernels/distance.h"

#include "base/maths.h"
#include "render/kernels/distance_search.h"

struct distances distances_find(struct scratch *scratch, const struct seeds *seeds,
                                struct rect rect, int radius, enum pen_shape shape,
                                bool wants_nearest)
{
    struct distance_search search = {seeds, radius, shape,
                                     .found.squared = patch_new(scratch, rect, sizeof(float))};
    if (wants_nearest)
        search.found.nearest = patch_new(scratch, rect, sizeof(int));
    struct scratch_mark mark = scratch_mark(scratch);
    (radius <= SEED_OFFSETS_RADIUS ? distances_stamp : distances_by_envelope)(scratch, &search);
    scratch_release(scratch, mark);
    return search.found;
}

INLINE float coverage_at(float squared, float radius, bool antialias)
{
    return antialias ? sat(radius + 1 - sqrtf(squared)) : choose(squared <= square(radius), 1, 0);
}

INLINE void cover_rows(float *coverage, struct patch squared, struct rect rect, struct pen pen,
                       bool antialias)
{
    for (int y = 0; y < rect.height; y++, coverage += rect.width) {
        const float *row = patch_at(squared, rect.x, rect.y + y);
        if (pen.kept) {
            const float *kept = pen.kept + y * rect.width;
            EACH (i, rect.width)
                coverage[i] =
                    coverage_at(row[i], mix(pen.least_radius, pen.radius, kept[i]), antialias);
        } else {
            EACH (i, rect.width)
                coverage[i] = coverage_at(row[i], pen.radius, antialias);
        }
    }
}

KERNEL(static, find_coverage,
       (float *coverage, struct patch squared, struct rect rect, struct pen pen),
       (coverage, squared, rect, pen))
{
    if (pen.antialias)
        cover_rows(coverage, squared, rect, pen, true);
    else
        cover_rows(coverage, squared, rect, pen, false);
}

float *distances_coverage(struct scratch *scratch, struct patch squared, struct rect rect,
                          struct pen pen)
{
    float *coverage = scratch_floats(scratch, rect_area(rect));
    find_coverage(coverage, squared, rect, pen);
    return coverage;
}

struct patch distances_fetch(struct distances distances, struct patch pixels)
{
    uint32_t *nearest = distances.nearest.values;
    const uint32_t *colors = pixels.values;
    for (int i = 0, count = rect_area(distances.nearest.rect); i < count; i++)
        nearest[i] = colors[nearest[i]];
    return distances.nearest;
}
