#include "render/lines/operators.h"

#include "base/maths.h"

/* Where a step is nearly diagonal, one axis has to win all along it. */
#define COLUMNS_BIAS 1.1f

/* Each neighbour less the centre. */
struct ring {
    float nw, n, ne, w, e, sw, s, se;
};

INLINE float less_centre(const float *values, const float *shown, int i, int offset, bool is_label)
{
    float difference = values[i + offset] - values[i];
    return (is_label ? choose(difference != 0, 1, 0) : difference) * shown[i + offset];
}

INLINE struct ring ring_at(const float *v, const float *shown, int i, int row, bool is_label)
{
    return (struct ring){
        less_centre(v, shown, i, -row - 1, is_label), less_centre(v, shown, i, -row, is_label),
        less_centre(v, shown, i, -row + 1, is_label), less_centre(v, shown, i, -1, is_label),
        less_centre(v, shown, i, 1, is_label),        less_centre(v, shown, i, row - 1, is_label),
        less_centre(v, shown, i, row, is_label),      less_centre(v, shown, i, row + 1, is_label),
    };
}

/* Squares, so that the channels of a vector add up. */
struct energy {
    float first, second; /* the operator's two answers */
    float across_columns, across_rows;
};

INLINE struct energy energy_of(struct ring r, enum line_operator finder)
{
    if (finder == OPERATOR_ROBERTS)
        return (struct energy){square(r.nw), square(r.n - r.w), square(r.w + r.nw - r.n),
                               square(r.n + r.nw - r.w)};
    if (finder == OPERATOR_LAPLACIAN)
        return (struct energy){square(r.w + r.e), square(r.n + r.s), square(r.w + r.e),
                               square(r.n + r.s)};
    float middle = finder == OPERATOR_PREWITT ? 1 : 2, falling = r.se - r.nw, rising = r.ne - r.sw;
    float x = square(middle * (r.e - r.w) + (falling + rising));
    float y = square(middle * (r.s - r.n) + (falling - rising));
    return (struct energy){x, y, x, y};
}

INLINE struct energy energy_sum(struct energy a, struct energy b)
{
    return (struct energy){a.first + b.first, a.second + b.second,
                           a.across_columns + b.across_columns, a.across_rows + b.across_rows};
}

INLINE float answer_at(const struct operand *o, int i, enum line_operator finder,
                       enum difference difference)
{
    int row = o->rect.width;
    bool is_label = difference == DIFFERENCE_OF_LABELS;
    struct energy e = energy_of(ring_at(o->planes[0], o->shown, i, row, is_label), finder);
    if (difference == DIFFERENCE_OF_VECTORS) {
        e = energy_sum(e, energy_of(ring_at(o->planes[1], o->shown, i, row, false), finder));
        e = energy_sum(e, energy_of(ring_at(o->planes[2], o->shown, i, row, false), finder));
    }
    float scale = finder == OPERATOR_SOBEL ? 1 / 4.f : finder == OPERATOR_PREWITT ? 1 / 3.f : 1;
    /* For these two, a sum would answer a diagonal step and an upright one differently. */
    bool takes_larger = finder == OPERATOR_ROBERTS || finder == OPERATOR_LAPLACIAN;
    float squared = takes_larger ? max_float(e.first, e.second) : e.first + e.second;
    float answer = (sqrtf(squared) * scale + TINY) * o->shown[i];
    return choose(COLUMNS_BIAS * e.across_columns >= e.across_rows, answer, -answer);
}

INLINE void apply_to(float *answers, struct operand operand, enum line_operator finder,
                     enum difference difference)
{
    struct inner_run run = inner_run_of(operand.rect);
    EACH (n, run.count)
        answers[run.first + n] = answer_at(&operand, run.first + n, finder, difference);
}

INLINE void apply_as(float *answers, const struct operand *operand, enum line_operator finder)
{
    if (operand->difference == DIFFERENCE_OF_VECTORS)
        apply_to(answers, *operand, finder, DIFFERENCE_OF_VECTORS);
    else if (operand->difference == DIFFERENCE_OF_LABELS)
        apply_to(answers, *operand, finder, DIFFERENCE_OF_LABELS);
    else
        apply_to(answers, *operand, finder, DIFFERENCE_OF_VALUES);
}

/* Passing constants gives each operator and each kind of difference a loop of its own. */
KERNEL(extern, operator_apply,
       (float *answers, const struct operand *operand, enum line_operator finder),
       (answers, operand, finder))
{
    if (finder == OPERATOR_PREWITT)
        apply_as(answers, operand, OPERATOR_PREWITT);
    else if (finder == OPERATOR_ROBERTS)
        apply_as(answers, operand, OPERATOR_ROBERTS);
    else if (finder == OPERATOR_LAPLACIAN)
        apply_as(answers, operand, OPERATOR_LAPLACIAN);
    else
        apply_as(answers, operand, OPERATOR_SOBEL);
}
