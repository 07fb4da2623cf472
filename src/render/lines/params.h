/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "render/units.h"

enum line_source { SOURCE_NORMAL, SOURCE_DEPTH, SOURCE_LUMINANCE, SOURCE_MATERIAL, SOURCE_COLOR };
enum line_operator {
    OPERATOR_SOBEL,
    OPERATOR_PREWITT,
    OPERATOR_ROBERTS,
    OPERATOR_LAPLACIAN,
    OPERATOR_CANNY,
    OPERATOR_VALLEY,
    OPERATOR_STEP,
    OPERATOR_PIXEL,
};

/* What holds for all ink. */
struct ink_params {
    float weight;
    struct length detail; /* a feature that is smaller gets a flat tone instead of a screen */
};

struct line_params {
    enum line_source source;
    enum line_operator edge_operator;
    float threshold, low;
    struct length min_length, width;
    struct color color;
    float tint, opacity;
    float far;                /* the share of its width that is left at the far end of the depth */
    struct length stroke;     /* the widest painted stroke that the colour source inks solid */
    float calm;               /* how far a busy neighbourhood raises the thresholds */
    int min_basis, max_basis; /* a frame whose basis is outside these gets no such lines */
};
