/* Most of a tile is clear, or holds no line or no ink. A costly kernel runs only over the spans of
 * a plane where there is something:
 *
 *     for (struct plane_span span = {0}; span_next(&span, values, count, least);)
 *         work_on(values + span.first, span.count);
 *
 * A span also takes in some values that do not pass, and which of them depends on the tile. So for
 * those, doing the work must come to the same picture as leaving it out. */
#pragma once

#include "base/common.h"

struct plane_span {
    int first, count;
};

/* Moves on to the next span before `end` with magnitudes above `least`, which is not negative.
 * False if there is none. */
bool span_next(struct plane_span *span, const float *values, int end, float least);

/* The same for words that are not 0. */
bool span_next_words(struct plane_span *span, const uint32_t *words, int end);
