/* What a file says about its picture's size on paper and its place in a game. */
#pragma once

#include "base/common.h"

/* {0} says nothing. */
struct image_metrics {
    double density[2]; /* pixels an inch along x and y, or 0 */
    bool is_ratio;     /* there is no unit, so `density` tells only a pixel's shape */
    bool has_offset;
    int64_t offset[2]; /* a PNG's grAb: the sprite's origin, from its top left corner */
};

/* 0 if it is not known. */
static inline double metrics_dpi(const struct image_metrics *metrics)
{
    return metrics->is_ratio ? 0 : metrics->density[0];
}

static inline struct image_metrics metrics_padded(struct image_metrics metrics, int pad)
{
    metrics.offset[0] += pad;
    metrics.offset[1] += pad;
    return metrics;
}

/* For a picture made `times` / `divisor` as large. It keeps its size on paper. */
static inline struct image_metrics metrics_scaled(struct image_metrics metrics, int times,
                                                  int divisor)
{
    for (int axis = 0; axis < 2; axis++) {
        int64_t offset = metrics.offset[axis] * times;
        metrics.offset[axis] = (offset + (offset < 0 ? -divisor : divisor) / 2) / divisor;
        if (!metrics.is_ratio)
            metrics.density[axis] *= (double)times / divisor;
    }
    return metrics;
}
