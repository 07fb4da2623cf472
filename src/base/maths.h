/* Arithmetic for kernels. It vectorises, and gives the same bits on every CPU, which libm's pow,
 * exp and sin do not. */
#pragma once

#include <math.h>
#include <string.h>

#include "base/kernel.h"

#define PI 3.14159265f
#define SQRT_HALF 0.70710678f

/* Stands in for 0 in a divisor, so that 0/0 is 0. */
#define TINY 1e-20f

/* Both values are worked out before the choice, which leaves the compiler no branch. */
INLINE float choose(bool condition, float if_true, float if_false)
{
    return condition ? if_true : if_false;
}

INLINE float min_float(float a, float b)
{
    return a < b ? a : b;
}

INLINE float max_float(float a, float b)
{
    return a > b ? a : b;
}

/* Clamps to 0..1, and makes 0 of a NaN. */
INLINE float sat(float x)
{
    return min_float(max_float(x, 0), 1);
}

/* Exact at both ends: what is covered up leaves no trace, even in the rounding. */
INLINE float mix(float from, float to, float share)
{
    return from * (1 - share) + to * share;
}

INLINE int32_t bits_of(float x)
{
    int32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

INLINE float float_of(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

INLINE float square(float x)
{
    return x * x;
}

INLINE float max_of_three(float a, float b, float c)
{
    return max_float(max_float(a, b), c);
}

INLINE float luminance(float r, float g, float b)
{
    return 0.299f * r + 0.587f * g + 0.114f * b;
}

INLINE float smoothstep(float t)
{
    return t * t * (3 - 2 * t);
}

/* For values within the range of an int. */
INLINE int floor_int(float x)
{
    int whole = (int)x;
    return whole - ((float)whole > x);
}

INLINE int ceil_int(float x)
{
    return -floor_int(-x);
}

INLINE int round_int(float x)
{
    return floor_int(x + 0.5f);
}

/* For b > 0; never negative. */
INLINE int modulo(int a, int b)
{
    return (a % b + b) % b;
}

INLINE uint32_t to_byte(float x)
{
    return (uint32_t)(int)(sat(x) * 255 + 0.5f);
}

/* 0 up to `from`, and 1 from `from + soft` on. `slope` is how much x changes across a pixel, or 0
 * for no antialiasing: an edge that is sharper than that is widened to it. */
INLINE float edge_at(float x, float from, float soft, float slope)
{
    float width = max_float(soft, slope);
    float t = sat((x - from - 0.5f * soft) / max_float(width, TINY) + 0.5f);
    return choose(width > 0, choose(soft > 0, smoothstep(t), t), choose(x > from, 1, 0));
}

/* From the pixel before i to the one after. A clear one counts as equal to pixel i. */
INLINE float difference_across(const float *values, const float *visible, int i, int step)
{
    return (values[i + step] - values[i]) * visible[i + step] +
           (values[i] - values[i - step]) * visible[i - step];
}

/* For x > 0, by the series of atanh around the mantissa's nearest power of two. */
INLINE float log2_of(float x)
{
    int32_t bits = bits_of(x);
    int32_t exponent = (bits - 0x3F3504F3) >> 23; /* those are the bits of sqrt(1/2) */
    x = float_of((uint32_t)(bits - exponent * (1 << 23)));
    float t = (x - 1) / (x + 1), t2 = t * t;
    return exponent + t * (2.88539008f + t2 * (0.96179669f + t2 * (0.57707802f + t2 * 0.4316f)));
}

/* Results stay between 2^-60 and 2^60, clear of denormals and infinity. */
INLINE float exp2_of(float x)
{
    x = min_float(max_float(x, -60), 60);
    int whole = (int)(x + 64.5f) - 64;
    float f = x - whole, scale = float_of((uint32_t)(whole + 127) << 23);
    float tail = 0.05550411f + f * (0.00967179f + f * 0.00133336f);
    return scale * (1 + f * (0.69314718f + f * (0.24022237f + f * tail)));
}

INLINE float power(float base, float exponent)
{
    return choose(base > 0, exp2_of(exponent * log2_of(max_float(base, TINY))), 0);
}

/* One step of Halley's method towards a cube or fifth root, which trebles the correct digits. */
INLINE float nearer_root(float guess, float x, int degree)
{
    float raised = guess * square(guess) * (degree == 5 ? square(guess) : 1);
    return guess * (((degree - 1) * raised + (degree + 1) * x) /
                    ((degree + 1) * raised + (degree - 1) * x));
}

/* The cube or fifth root of x > 0, to 1 part in 10,000 and for a third of the cost of power(). The
 * first guess takes the bits of a float for its logarithm. */
INLINE float rough_root(float x, int degree)
{
    int32_t bits = (int32_t)(bits_of(x) * (1.f / degree) + 0x3F79A000 * (1 - 1.f / degree));
    return nearer_root(float_of((uint32_t)bits), x, degree);
}

/* For a finite x. It is 0 for one that is negative. */
INLINE float cube_root(float x)
{
    float positive = max_float(x, TINY); /* clear of denormals, which are slow */
    return choose(x > 0, nearer_root(rough_root(positive, 3), positive, 3), 0);
}

struct direction {
    float cos, sin;
};

/* Exact at right angles. */
static inline struct direction direction_of(float degrees)
{
    double within_turn = fmod((double)degrees, 360);
    int quarters = round_int((float)(within_turn / 90));
    double x = (within_turn - 90 * quarters) * (3.14159265358979324 / 180), sine = 1, cosine = 1;
    for (int n = 12; n > 0; n -= 2) {
        sine = 1 - sine * x * x / (n * (n + 1));
        cosine = 1 - cosine * x * x / (n * (n - 1));
    }
    struct direction direction = {(float)cosine, (float)(sine * x)};
    for (int turn = modulo(quarters, 4); turn > 0; turn--)
        direction = (struct direction){-direction.sin, direction.cos};
    return direction;
}
