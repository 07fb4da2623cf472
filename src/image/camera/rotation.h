/* Vectors and rotations in space. */
#pragma once

#include <math.h>

#include "base/common.h"

struct vector {
    double x, y, z;
};

/* A matrix, by rows. Of a camera they point right, up and at the viewer, in the world's axes. */
struct rotation {
    struct vector x, y, z;
};

INLINE double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

INLINE struct vector vector_cross(struct vector a, struct vector b)
{
    return (struct vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE struct vector vector_scaled(struct vector a, double factor)
{
    return (struct vector){a.x * factor, a.y * factor, a.z * factor};
}

/* a + b * factor */
INLINE struct vector vector_add(struct vector a, struct vector b, double factor)
{
    return (struct vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

/* Leaves the zero vector as it is. */
INLINE struct vector vector_unit(struct vector a)
{
    return vector_scaled(a, 1 / sqrt(vector_dot(a, a) + 1e-60));
}

INLINE struct vector rotation_apply(const struct rotation *rotation, struct vector a)
{
    return (struct vector){vector_dot(rotation->x, a), vector_dot(rotation->y, a),
                           vector_dot(rotation->z, a)};
}

/* From the world to the view of a camera with Blender's XYZ Euler angles, and back. */
struct rotation rotation_of_angles(const float degrees[3]);
void rotation_to_angles(const struct rotation *rotation, double degrees[3]);

/* The rotation, followed by a small turn about `axis`, of as many radians as that is long. */
struct rotation rotation_turned(const struct rotation *rotation, struct vector axis);

/* The orthogonal Procrustes problem. Starts as {0}. */
struct procrustes {
    struct vector sums[3]; /* of `from`, times each component of `to` */
};

void procrustes_add(struct procrustes *problem, struct vector from, struct vector to,
                    double weight);

/* The rotation that takes the vectors nearest to their partners, by least squares. */
struct rotation procrustes_solve(const struct procrustes *problem);
