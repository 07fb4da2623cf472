#include "space.h"

frame upright(void)
{
    return (frame){.x = V(1, 0, 0), .y = V(0, 1, 0), .z = V(0, 0, 1), .scale = V(1, 1, 1)};
}

vec to_picture(const frame *at, vec point)
{
    vec across = plus(times(at->x, point.x * at->scale.x), times(at->y, point.y * at->scale.y));
    return plus(at->origin, plus(across, times(at->z, point.z * at->scale.z)));
}

vec from_picture(const frame *at, vec point)
{
    vec offset = minus(point, at->origin);
    return over(V(dot(offset, at->x), dot(offset, at->y), dot(offset, at->z)), at->scale);
}

frame moved(frame at, double x, double y, double z)
{
    at.origin = to_picture(&at, V(x, y, z));
    return at;
}

frame scaled(frame at, double factor)
{
    return stretched(at, factor, factor, factor);
}

frame stretched(frame at, double x, double y, double z)
{
    at.scale = V(at.scale.x * x, at.scale.y * y, at.scale.z * z);
    return at;
}

/* Turns two axes in their plane, the first towards the second. */
static void rotate(vec *first, vec *second, double degrees)
{
    double cosine = cos(radians(degrees)), sine = sin(radians(degrees));
    vec old = *first;
    *first = plus(times(old, cosine), times(*second, sine));
    *second = minus(times(*second, cosine), times(old, sine));
}

frame pitched(frame at, double degrees)
{
    rotate(&at.y, &at.z, degrees);
    return at;
}

frame turned(frame at, double degrees)
{
    rotate(&at.z, &at.x, degrees);
    return at;
}

frame rolled(frame at, double degrees)
{
    rotate(&at.x, &at.y, degrees);
    return at;
}
