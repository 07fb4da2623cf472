/* A colour space is the chromaticities of its red, green, blue and white. Colours go by way of
 * Bradford's cone responses, relative to those of white, so that white stays white. */
#include "codec/exr/primaries.h"

#include <string.h>

#include "base/kernel.h"
#include "image/camera/rotation.h"

static const exr_attr_chromaticities_t srgb = {0.64f, 0.33f, 0.3f,    0.6f,
                                               0.15f, 0.06f, 0.3127f, 0.329f};

static const struct {
    const char *id;
    exr_attr_chromaticities_t space;
} named_spaces[] = {
    {"lin_ap0_scene", {0.7347f, 0.2653f, 0, 1, 0.0001f, -0.077f, 0.32168f, 0.33767f}},
    {"lin_ap1_scene", {0.713f, 0.293f, 0.165f, 0.83f, 0.128f, 0.044f, 0.32168f, 0.33767f}},
    {"lin_rec2020_scene", {0.708f, 0.292f, 0.17f, 0.797f, 0.131f, 0.046f, 0.3127f, 0.329f}},
    {"lin_p3d65_scene", {0.68f, 0.32f, 0.265f, 0.69f, 0.15f, 0.06f, 0.3127f, 0.329f}},
};

static struct vector cones_of(float x, float y)
{
    struct vector xyz = {(double)x, (double)y, (double)(1 - x - y)};
    return (struct vector){vector_dot(xyz, (struct vector){0.8951, 0.2664, -0.1614}),
                           vector_dot(xyz, (struct vector){-0.7502, 1.7135, 0.0367}),
                           vector_dot(xyz, (struct vector){0.0389, -0.0685, 1.0296})};
}

/* How much of one of three vectors it takes to make `sum`, by Cramer's rule. */
static double share_of(const struct vector basis[3], int which, struct vector sum)
{
    struct vector normal = vector_cross(basis[(which + 1) % 3], basis[(which + 2) % 3]);
    return vector_dot(normal, sum) / vector_dot(normal, basis[which]);
}

/* The responses to full red, green and blue, which add up to (1, 1, 1). */
static void find_basis(struct vector basis[3], const exr_attr_chromaticities_t *space)
{
    struct vector white = cones_of(space->white_x, space->white_y);
    const struct vector hues[3] = {cones_of(space->red_x, space->red_y),
                                   cones_of(space->green_x, space->green_y),
                                   cones_of(space->blue_x, space->blue_y)};
    for (int i = 0; i < 3; i++) {
        struct vector full = vector_scaled(hues[i], share_of(hues, i, white));
        basis[i] = (struct vector){full.x / white.x, full.y / white.y, full.z / white.z};
    }
}

static const exr_attr_chromaticities_t *space_of(const struct exr_file *file)
{
    const exr_attribute_t *stated =
        exr_file_attribute(file, "chromaticities", EXR_ATTR_CHROMATICITIES);
    const exr_attribute_t *id = exr_file_attribute(file, "colorInteropID", EXR_ATTR_STRING);
    if (stated)
        return stated->chromaticities;
    for (size_t i = 0; id && id->string->str && i < COUNT_OF(named_spaces); i++)
        if (strcmp(id->string->str, named_spaces[i].id) == 0)
            return &named_spaces[i].space;
    return &srgb;
}

struct primaries exr_primaries(const struct exr_file *file)
{
    const double rounding = 1e-3, absurd = 100;
    struct primaries primaries = {0};
    struct vector from[3], to[3];
    find_basis(from, space_of(file));
    find_basis(to, &srgb);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            double share = share_of(to, row, from[column]);
            if (!(fabs(share) < absurd))
                return (struct primaries){0};
            primaries.to_srgb[row][column] = (float)share;
            primaries.differ |= fabs(share - (row == column)) > rounding;
        }
    }
    return primaries;
}

KERNEL(extern, primaries_convert, (const struct primaries *primaries, float *const *rgb, int count),
       (primaries, rgb, count))
{
    const float(*to)[3] = primaries->to_srgb;
    float *reds = rgb[0], *greens = rgb[1], *blues = rgb[2];
    EACH (i, count) {
        float r = reds[i], g = greens[i], b = blues[i];
        reds[i] = to[0][0] * r + to[0][1] * g + to[0][2] * b;
        greens[i] = to[1][0] * r + to[1][1] * g + to[1][2] * b;
        blues[i] = to[2][0] * r + to[2][1] * g + to[2][2] * b;
    }
}
