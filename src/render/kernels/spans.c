#include "render/kernels/spans.h"

#include "base/maths.h"

/* Spans are made of whole blocks, so that a kernel's vectors are full. */
enum { BLOCK = 32 };

/* Magnitudes of floats are ordered as their bits are, so one loop serves floats and words. */
struct test {
    const uint8_t *values;
    uint32_t mask, least;
};

INLINE bool any_passes(struct test test, int first, int count)
{
    uint32_t most = 0;

    for (int i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, test.values + (size_t)(first + i) * sizeof bits, sizeof bits);
        most = (bits & test.mask) > most ? bits & test.mask : most;
    }
    return most > test.least;
}

INLINE int skip_blocks(struct test test, int at, int end, bool that_pass)
{
    while (at + BLOCK <= end && any_passes(test, at, BLOCK) == that_pass)
        at += BLOCK;
    return at + BLOCK > end && any_passes(test, at, end - at) == that_pass ? end : at;
}

KERNEL(static, advance, (struct plane_span * span, struct test test, int end), (span, test, end))
{
    span->first = skip_blocks(test, span->first + span->count, end, false);
    span->count = skip_blocks(test, span->first, end, true) - span->first;
}

bool span_next(struct plane_span *span, const float *values, int end, float least)
{
    advance(span, (struct test){(const uint8_t *)values, INT32_MAX, (uint32_t)bits_of(least)}, end);
    return span->count > 0;
}

bool span_next_words(struct plane_span *span, const uint32_t *words, int end)
{
    advance(span, (struct test){(const uint8_t *)words, UINT32_MAX, 0}, end);
    return span->count > 0;
}
