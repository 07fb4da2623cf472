#include "image/camera/rotation.h"

#include "base/maths.h"

#define DEGREES_A_RADIAN 57.295779513082321

struct rotation rotation_of_angles(const float degrees[3])
{
    double c[3], s[3];
    for (int i = 0; i < 3; i++) {
        struct direction direction = direction_of(degrees[i]);
        c[i] = (double)direction.cos;
        s[i] = (double)direction.sin;
    }
    struct vector right = {c[2] * c[1], s[2] * c[1], -s[1]};
    struct vector ahead = {-s[2], c[2], 0}, above = {c[2] * s[1], s[2] * s[1], c[1]};
    return (struct rotation){right, vector_add(vector_scaled(ahead, c[0]), above, s[0]),
                             vector_add(vector_scaled(above, c[0]), ahead, -s[0])};
}

/* The angle about X is measured from where that about Z leaves it, so the two agree even in a
 * gimbal lock, where the latter is arbitrary. */
void rotation_to_angles(const struct rotation *rotation, double degrees[3])
{
    struct vector right = rotation->x;
    double about_z = atan2(right.y, right.x);
    struct vector ahead = {-sin(about_z), cos(about_z), 0};
    degrees[0] = atan2(-vector_dot(rotation->z, ahead), vector_dot(rotation->y, ahead));
    degrees[1] = atan2(-right.z, hypot(right.x, right.y));
    degrees[2] = about_z;
    for (int i = 0; i < 3; i++)
        degrees[i] *= DEGREES_A_RADIAN;
}

/* The quaternion (w, x, y, z) need not be of unit length. */
static struct rotation rotation_of_quaternion(double w, double x, double y, double z)
{
    double s = 2 / (w * w + x * x + y * y + z * z);
    return (struct rotation){{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
                             {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
                             {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}};
}

static struct vector row_times(struct vector row, const struct rotation *rotation)
{
    return vector_add(vector_add(vector_scaled(rotation->x, row.x), rotation->y, row.y),
                      rotation->z, row.z);
}

struct rotation rotation_turned(const struct rotation *rotation, struct vector axis)
{
    struct rotation turn = rotation_of_quaternion(2, axis.x, axis.y, axis.z);
    return (struct rotation){row_times(turn.x, rotation), row_times(turn.y, rotation),
                             row_times(turn.z, rotation)};
}

void procrustes_add(struct procrustes *problem, struct vector from, struct vector to, double weight)
{
    problem->sums[0] = vector_add(problem->sums[0], from, to.x * weight);
    problem->sums[1] = vector_add(problem->sums[1], from, to.y * weight);
    problem->sums[2] = vector_add(problem->sums[2], from, to.z * weight);
}

/* Squares a symmetric matrix, and scales it to a trace of 1. */
static void square_matrix(double matrix[4][4])
{
    double squared[4][4] = {0}, trace = 0;
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++)
            for (int k = 0; k < 4; k++)
                squared[i][j] += matrix[i][k] * matrix[k][j];
        trace += squared[i][i];
    }
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            matrix[i][j] = squared[i][j] / trace;
}

/* Horn's method: the quaternion is the leading eigenvector of this matrix. With its eigenvalues
 * shifted above 0, squaring it again and again leaves that vector in every row. */
struct rotation procrustes_solve(const struct procrustes *problem)
{
    enum { SQUARINGS = 30 };
    struct vector x = problem->sums[0], y = problem->sums[1], z = problem->sums[2];
    double shift = 2 * sqrt(vector_dot(x, x) + vector_dot(y, y) + vector_dot(z, z)) + 1e-30;
    double matrix[4][4] = {
        {shift + x.x + y.y + z.z, z.y - y.z, x.z - z.x, y.x - x.y},
        {z.y - y.z, shift + x.x - y.y - z.z, y.x + x.y, x.z + z.x},
        {x.z - z.x, y.x + x.y, shift - x.x + y.y - z.z, z.y + y.z},
        {y.x - x.y, x.z + z.x, z.y + y.z, shift - x.x - y.y + z.z},
    };
    for (int i = 0; i < SQUARINGS; i++)
        square_matrix(matrix);
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = matrix[i][i] > matrix[best][best] ? i : best;
    const double *row = matrix[best];
    return rotation_of_quaternion(row[0], row[1], row[2], row[3]);
}
