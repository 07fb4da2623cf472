/* The 3x3 edge operators. */
#pragma once

#include "render/kernels/patch.h"
#include "render/look.h"

/* A response below one level of a 16-bit map is only rounding. */
#define FAINTEST_RESPONSE 1e-6f

enum difference { DIFFERENCE_OF_VALUES, DIFFERENCE_OF_VECTORS, DIFFERENCE_OF_LABELS };

struct operand {
    struct rect rect;
    enum difference difference;
    float *planes[3];     /* three for vectors, else one */
    const float *visible; /* a neighbour that is not counts as equal to the centre */
};

/* Fills the inner run of `responses`, signed as edge_response.h says. Canny's is Sobel's. */
void operator_apply(float *responses, const struct operand *operand,
                    enum line_operator edge_operator);
