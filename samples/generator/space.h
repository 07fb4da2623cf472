/* Vectors, and the frames that shapes are placed in: x is right, y up, z towards the viewer. */
#pragma once

#include <math.h>

typedef struct {
    double x, y, z;
} vec;

static inline vec V(double x, double y, double z)
{
    return (vec){x, y, z};
}

static inline vec plus(vec a, vec b)
{
    return V(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline vec minus(vec a, vec b)
{
    return V(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline vec times(vec a, double factor)
{
    return V(a.x * factor, a.y * factor, a.z * factor);
}

static inline vec over(vec a, vec b)
{
    return V(a.x / b.x, a.y / b.y, a.z / b.z);
}

static inline vec mix(vec a, vec b, double share)
{
    return plus(a, times(minus(b, a), share));
}

static inline double dot(vec a, vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double length(vec a)
{
    return sqrt(dot(a, a));
}

static inline vec unit(vec a)
{
    return times(a, 1 / length(a));
}

/* Unlike fmin and fmax, these two compile to one instruction. */
static inline double lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double greater(double a, double b)
{
    return a > b ? a : b;
}

static inline double least(vec a)
{
    return lesser(a.x, lesser(a.y, a.z));
}

static inline double greatest(vec a)
{
    return greater(a.x, greater(a.y, a.z));
}

static inline double radians(double degrees)
{
    return degrees * M_PI / 180;
}

/* Where a shape's own coordinates lie in the picture's, which are pixels. */
typedef struct {
    vec origin;
    vec x, y, z; /* unit axes */
    vec scale;   /* along each of them */
} frame;

/* The picture's own frame. */
frame upright(void);

vec to_picture(const frame *at, vec point);
vec from_picture(const frame *at, vec point);

frame moved(frame at, double x, double y, double z);
frame scaled(frame at, double factor);
/* Stretch last: a stretched frame that is turned takes its stretch along. */
frame stretched(frame at, double x, double y, double z);

/* Degrees about x, y and z: the top forwards, the front to the right, the right side up. */
frame pitched(frame at, double degrees);
frame turned(frame at, double degrees);
frame rolled(frame at, double degrees);
