/* What nearly every file needs: the basic types, a few helpers, and the program's limits. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#ifndef PRINTF_DIALECT
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(format_at, first_at) \
    __attribute__((format(PRINTF_DIALECT, format_at, first_at)))

/* Always inlined, so that a helper is compiled for the instruction set of the kernel that uses
 * it (see kernel.h). */
#define INLINE static inline __attribute__((always_inline))

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "pixels and bits are loaded as words");

enum {
    LIMIT_IMAGE_PIXELS = 1 << 28,
    LIMIT_IMAGE_SIDE = 65535,
    LIMIT_PRESET_BYTES = 1 << 20,
    LIMIT_PRESET_LOADS = 64,
    LIMIT_RULES = 256,
    LIMIT_ATLAS_BYTES = 64 << 20,
    LIMIT_FRAMES = 100000,
    LIMIT_PALETTE_COLORS = 256,
    LIMIT_LIST_ENTRIES = 16,
    LIMIT_RADIUS = 1024, /* pixels of a line, rim, blur, glow or pad */
    LIMIT_STEPS = 10000,
    LIMIT_THREADS = 1024,
};

INLINE int min_int(int a, int b)
{
    return a < b ? a : b;
}

INLINE int max_int(int a, int b)
{
    return a > b ? a : b;
}

INLINE int clamp_int(int value, int low, int high)
{
    return min_int(max_int(value, low), high);
}

/* For a >= 0 and b > 0. */
INLINE int divide_up(int a, int b)
{
    return (a + b - 1) / b;
}
