/* A filtered pixel depends on the pixels to its left, above it, and above to the left, so one row
 * cannot be vectorised. Several rows can, if each runs one pixel behind the row above:
 *
 *     lane 0   . . . . . c b X        X is worked out in this step. The pixel to its left is
 *     lane 1   . . . . c b X          what its own lane made a step ago, and b is what the lane
 *     lane 2   . . . . a X            above made then. Its c is the b of the step before.
 *
 * A square of pixels is loaded with a vector to a row, each starting a pixel further left, and is
 * transposed, so that each vector holds one step. The results are transposed back and stored.
 *
 * Each step waits for the one before, which leaves the CPU time for a second such wave. That takes
 * the next rows, a few squares behind the first.
 *
 * Each lane has its own filter. None, Sub and Up are Paeth with some neighbours taken as 0, so
 * any mix of filters runs the same instructions.
 *
 * The shuffles depend on the vector's length, which KERNEL() hides from its body, so the kernel
 * is a template that is included once for each length. */
#include "codec/png/unfilter.h"

#include <string.h>

#include "base/kernel.h"

#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE(first, second, ...) __builtin_shufflevector(first, second, __VA_ARGS__)
#else
#define SHUFFLE(first, second, ...) __builtin_shuffle(first, second, (CELLS){__VA_ARGS__})
#endif

/* C has no minimum or maximum of vectors. Each compiler finds its instruction in another form. */
// NOLINTBEGIN(bugprone-macro-parentheses): an argument is an operator
#ifdef __clang__
#define PICK(result, a, beats, b) result = NAMED(choose)((BYTES)(a beats b), a, b)
#else
#define PICK(result, a, beats, b) \
    EACH (i, 4 * LANES)           \
    result[i] = a[i] beats b[i] ? a[i] : b[i]
#endif
// NOLINTEND(bugprone-macro-parentheses)

#ifndef UNROLLED /* the sanitizers' builds do without */
#define UNROLLED _Pragma("GCC unroll 16")
#endif

#define LANES 4
#define WAVES 1
#define NAMED(name) name##_baseline
#define TARGET
#define ZIP_LOW 0, 4, 1, 5
#define ZIP_HIGH 2, 6, 3, 7
#define QUADS_LOW 0, 1, 2, 3
#define QUADS_HIGH 4, 5, 6, 7
#define MOVE_DOWN 3, 4, 5, 6
#include "codec/png/unfilter_template.h"

#ifdef __x86_64__
#define LANES 8
#define WAVES 2
#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define ZIP_LOW 0, 8, 1, 9, 4, 12, 5, 13
#define ZIP_HIGH 2, 10, 3, 11, 6, 14, 7, 15
#define QUADS_LOW 0, 1, 2, 3, 8, 9, 10, 11
#define QUADS_HIGH 4, 5, 6, 7, 12, 13, 14, 15
#define MOVE_DOWN 7, 8, 9, 10, 11, 12, 13, 14
#include "codec/png/unfilter_template.h"

#define LANES 16
#define WAVES 1
#define NAMED(name) name##_avx512
#define TARGET __attribute__((target("avx512bw")))
#define ZIP_LOW 0, 16, 1, 17, 4, 20, 5, 21, 8, 24, 9, 25, 12, 28, 13, 29
#define ZIP_HIGH 2, 18, 3, 19, 6, 22, 7, 23, 10, 26, 11, 27, 14, 30, 15, 31
#define QUADS_LOW 0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23
#define QUADS_HIGH 8, 9, 10, 11, 24, 25, 26, 27, 12, 13, 14, 15, 28, 29, 30, 31
#define MOVE_DOWN 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30
#include "codec/png/unfilter_template.h"
#endif

void png_unfilter(const struct unfilter_run *run)
{
    static void (*const variants[CPU_LEVEL_COUNT])(const struct unfilter_run *) = {
        unfilter_baseline,
#ifdef __x86_64__
        unfilter_avx2,
        unfilter_avx512,
#endif
    };
    variants[cpu_level](run);
}
