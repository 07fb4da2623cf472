#include "render/lines/operators.h"

#include "base/maths.h"

/* Where a step is nearly diagonal, one axis has to win all along it. */
#define COLUMNS_BIAS 1.1f

/* Each neighbour less the centre. */
struct ring {
    float nw, n, ne, w, e, sw, s, se;
};

INLINE float less_centre(const float *values, const float *visible, int i, int offset,
                         bool is_label)
{
    float difference = values[i + offset] - values[i];
    return (is_label ? choose(difference != 0, 1, 0) : difference) * visible[i + offset];
}

INLINE struct ring ring_at(const float *v, const float *visible, int i, int row, bool is_label)
{
    return (struct ring){
        less_centre(v, visible, i, -row - 1, is_label),
        less_centre(v, visible, i, -row, is_label),
        less_centre(v, visible, i, -row + 1, is_label),
        less_centre(v, visible, i, -1, is_label),
        less_centre(v, visible, i, 1, is_label),
        less_centre(v, visible, i, row - 1, is_label),
        less_centre(v, visible, i, row, is_label),
        less_centre(v, visible, i, row + 1, is_label),
    };
}

/* Squares, so that the channels of a vector add up. */
struct energy {
    float first, second; /* the operator's two responses */
    float across_columns, across_rows;
};

INLINE struct energy energy_of(struct ring r, enum line_operator edge_operator)
{
    if (edge_operator == OPERATOR_ROBERTS)
        return (struct energy){square(r.nw), square(r.n - r.w), square(r.w + r.nw - r.n),
                               square(r.n + r.nw - r.w)};
    if (edge_operator == OPERATOR_LAPLACIAN)
        return (struct energy){square(r.w + r.e), square(r.n + r.s), square(r.w + r.e),
                               square(r.n + r.s)};
    float middle = edge_operator == OPERATOR_PREWITT ? 1 : 2, falling = r.se - r.nw,
          rising = r.ne - r.sw;
    float x = square(middle * (r.e - r.w) + (falling + rising));
    float y = square(middle * (r.s - r.n) + (falling - rising));
    return (struct energy){x, y, x, y};
}

INLINE struct energy energy_sum(struct energy a, struct energy b)
{
    return (struct energy){a.first + b.first, a.second + b.second,
                           a.across_columns + b.across_columns, a.across_rows + b.across_rows};
}

INLINE float response_at(const struct operand *o, int i, enum line_operator edge_operator,
                         enum difference difference)
{
    int row = o->rect.width;
    bool is_label = difference == DIFFERENCE_OF_LABELS;
    struct energy e = energy_of(ring_at(o->planes[0], o->visible, i, row, is_label), edge_operator);
    if (difference == DIFFERENCE_OF_VECTORS) {
        e = energy_sum(e,
                       energy_of(ring_at(o->planes[1], o->visible, i, row, false), edge_operator));
        e = energy_sum(e,
                       energy_of(ring_at(o->planes[2], o->visible, i, row, false), edge_operator));
    }
    float scale = edge_operator == OPERATOR_SOBEL     ? 1 / 4.f
                  : edge_operator == OPERATOR_PREWITT ? 1 / 3.f
                                                      : 1;
    /* For these two, a sum would respond differently to diagonal and upright edges. */
    bool takes_larger = edge_operator == OPERATOR_ROBERTS || edge_operator == OPERATOR_LAPLACIAN;
    float squared = takes_larger ? max_float(e.first, e.second) : e.first + e.second;
    float response = (sqrtf(squared) * scale + TINY) * o->visible[i];
    return choose(COLUMNS_BIAS * e.across_columns >= e.across_rows, response, -response);
}

/* The squared difference from a neighbour that is lighter or nearer, else 0. Of two that are
 * neither, the later one is marked, as by the other operators. */
INLINE float rise_to(const struct operand *o, int i, int offset, bool is_earlier,
                     enum difference difference)
{
    float first = o->planes[0][i + offset] - o->planes[0][i], squared = square(first);
    if (difference == DIFFERENCE_OF_LABELS)
        return choose((first != 0) & is_earlier, o->visible[i + offset], 0);
    for (int c = 1; difference == DIFFERENCE_OF_VECTORS && c < 3; c++)
        squared += square(o->planes[c][i + offset] - o->planes[c][i]);
    return choose(is_earlier ? first >= 0 : first > 0, squared * o->visible[i + offset], 0);
}

INLINE float darker_side_at(const struct operand *o, int i, enum difference difference)
{
    int row = o->rect.width;
    float along_row =
        max_float(rise_to(o, i, -1, true, difference), rise_to(o, i, 1, false, difference));
    float along_column =
        max_float(rise_to(o, i, -row, true, difference), rise_to(o, i, row, false, difference));
    return (sqrtf(max_float(along_row, along_column)) + TINY) * o->visible[i];
}

INLINE void apply_to(float *responses, struct operand operand, enum line_operator edge_operator,
                     enum difference difference)
{
    struct inner_run run = inner_run_of(operand.rect);
    EACH (n, run.count)
        responses[run.first + n] =
            edge_operator == OPERATOR_PIXEL
                ? darker_side_at(&operand, run.first + n, difference)
                : response_at(&operand, run.first + n, edge_operator, difference);
}

INLINE void apply_as(float *responses, const struct operand *operand,
                     enum line_operator edge_operator)
{
    if (operand->difference == DIFFERENCE_OF_VECTORS)
        apply_to(responses, *operand, edge_operator, DIFFERENCE_OF_VECTORS);
    else if (operand->difference == DIFFERENCE_OF_LABELS)
        apply_to(responses, *operand, edge_operator, DIFFERENCE_OF_LABELS);
    else
        apply_to(responses, *operand, edge_operator, DIFFERENCE_OF_VALUES);
}

/* Passing constants gives each operator and each kind of difference a loop of its own. */
KERNEL(extern, operator_apply,
       (float *responses, const struct operand *operand, enum line_operator edge_operator),
       (responses, operand, edge_operator))
{
    if (edge_operator == OPERATOR_PREWITT)
        apply_as(responses, operand, OPERATOR_PREWITT);
    else if (edge_operator == OPERATOR_ROBERTS)
        apply_as(responses, operand, OPERATOR_ROBERTS);
    else if (edge_operator == OPERATOR_LAPLACIAN)
        apply_as(responses, operand, OPERATOR_LAPLACIAN);
    else if (edge_operator == OPERATOR_PIXEL)
        apply_as(responses, operand, OPERATOR_PIXEL);
    else
        apply_as(responses, operand, OPERATOR_SOBEL);
}
