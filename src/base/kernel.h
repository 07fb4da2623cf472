/* A kernel is written once, and compiled for each instruction set:
 *
 *     KERNEL(static, halve, (float *values, int count), (values, count))
 *     {
 *         EACH (i, count)
 *             values[i] *= 0.5f;
 *     }
 *
 * defines `static void halve(float *values, int count)`, which runs the compilation that
 * cpu_level names. Whatever a kernel calls in its loops must be INLINE. Every compilation gives
 * the same bits, as long as the body keeps to + - * /, sqrtf, floorf and integers, and sums no
 * floats across a loop. */
#pragma once

#include "base/cpu.h"

/* A loop whose turns do not depend on one another. */
#define EACH(i, count) \
    _Pragma("omp simd") for (int i = 0; i < (count); i++) // NOLINT(bugprone-macro-parentheses)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are pieces of declarations
#ifdef __x86_64__
#define KERNEL_VARIANT(name, suffix, features, parameters, arguments)        \
    __attribute__((target(features))) static void name##_##suffix parameters \
    {                                                                        \
        name##_body arguments;                                               \
    }
#define KERNEL(linkage, name, parameters, arguments)                                           \
    INLINE void name##_body parameters;                                                        \
    KERNEL_VARIANT(name, baseline, "sse2", parameters, arguments)                              \
    KERNEL_VARIANT(name, avx2, "avx2,bmi,bmi2", parameters, arguments)                         \
    KERNEL_VARIANT(name, avx512, "avx512bw,avx512dq,avx512vl,bmi,bmi2", parameters, arguments) \
    linkage void name parameters                                                               \
    {                                                                                          \
        if (cpu_level == CPU_AVX512)                                                           \
            name##_avx512 arguments;                                                           \
        else if (cpu_level == CPU_AVX2)                                                        \
            name##_avx2 arguments;                                                             \
        else                                                                                   \
            name##_baseline arguments;                                                         \
    }                                                                                          \
    INLINE void name##_body parameters
#else
#define KERNEL(linkage, name, parameters, arguments) linkage void name parameters
#endif
// NOLINTEND(bugprone-macro-parentheses)
