#include "render/lines/edge_response.h"

#include "render/surface/maps.h"
#include "base/maths.h"
#include "render/surface/normals.h"
#include "render/lines/operators.h"
#include "render/kernels/planes.h"

#define CANNY_SIGMA 1.f

/* Labels cannot be blurred, and need no blur: every operator finds their borders as they are. */
static bool is_blurred(const struct line_params *line)
{
    return line->source != SOURCE_MATERIAL &&
           (line->finder == OPERATOR_CANNY || line->finder == OPERATOR_VALLEY);
}

bool line_is_valley(const struct line_params *line)
{
    return is_blurred(line) && line->finder == OPERATOR_VALLEY;
}

bool line_is_canny(const struct line_params *line)
{
    return is_blurred(line) && line->finder == OPERATOR_CANNY;
}

static bool needs_wide_blur(const struct line_params *line)
{
    return line_is_valley(line) && line->source != SOURCE_NORMAL;
}

static float sigma_of(const struct line_params *line, const struct canvas *canvas)
{
    return line_is_valley(line) ? max_float(size_of(line->width, canvas->basis) / 2, 0.5f)
                                : CANNY_SIGMA;
}

int answers_reach(const struct scene *scene, const struct canvas *canvas,
                  const struct line_params *line)
{
    float sigma = sigma_of(line, canvas);
    int blur = needs_wide_blur(line) ? max_int(blur_reach(2 * sigma), blur_reach(sigma))
               : is_blurred(line)    ? blur_reach(sigma)
                                     : 0;
    return 1 + blur + (line->source == SOURCE_NORMAL ? normals_reach(scene) : 0);
}

static int channels_of(const struct line_params *line)
{
    return line->source != SOURCE_NORMAL ? 1 : line_is_valley(line) ? 2 : 3;
}

static void read_source(const struct tile *tile, enum line_source source, struct rect rect,
                        float **planes)
{
    if (source == SOURCE_NORMAL)
        normals_read(tile, rect, planes);
    else if (source == SOURCE_DEPTH)
        planes[0] = nearness_read(tile, rect);
    else if (source == SOURCE_MATERIAL)
        planes[0] = material_read(tile, rect);
    else
        planes[0] = albedo_luminance(tile, tile_read(tile, &tile->scene->maps[MAP_ALBEDO], rect));
}

static void read_weighted(const struct tile *tile, const void *subject, struct rect rect,
                          float **planes)
{
    const struct line_params *line = subject;
    read_source(tile, line->source, rect, planes);
    planes[channels_of(line)] = field_weigh(tile, rect, planes, channels_of(line));
}

struct finder answers_prepare(const struct tile *area, const struct line_params *line,
                              struct rect rect)
{
    struct finder finder = {.line = line};
    struct blur_field field = {channels_of(line) + 1, read_weighted, line};
    float sigma = sigma_of(line, area->canvas);
    if (is_blurred(line))
        finder.narrow = blur_prepare(area, &field, sigma, rect_grow(rect, 1));
    if (needs_wide_blur(line))
        finder.wide = blur_prepare(area, &field, 2 * sigma, rect_grow(rect, 1));
    return finder;
}

/* Minus the lesser eigenvalue of the symmetric part of d(nx, ny) / d(x, y), with y upwards. */
KERNEL(static, find_concavity, (float *answers, const struct operand *normals, float scale),
       (answers, normals, scale))
{
    const float *nx = normals->planes[X], *ny = normals->planes[Y], *shown = normals->shown;
    struct inner_run run = inner_run_of(normals->rect);
    int row = normals->rect.width;
    EACH (n, run.count) {
        int i = run.first + n;
        float xx = difference_across(nx, shown, i, 1), yy = difference_across(ny, shown, i, -row);
        float xy = difference_across(nx, shown, i, -row) + difference_across(ny, shown, i, 1);
        float lesser = 0.5f * (xx + yy - sqrtf(square(xx - yy) + square(xy)));
        answers[i] = max_float(-lesser, TINY) * scale * shown[i];
    }
}

KERNEL(static, find_dark_side,
       (float *answers, const struct operand *narrow, const float *wide, float scale),
       (answers, narrow, wide, scale))
{
    const float *values = narrow->planes[0], *shown = narrow->shown;
    int count = rect_area(narrow->rect);
    EACH (i, count)
        answers[i] = max_float(wide[i] - values[i], TINY) * scale * shown[i];
}

/* The most by which the two blurs differ beside a step of height 1. It is 0.161 without pixels. */
static float dark_side_response(float sigma)
{
    if (sigma > 2)
        return 0.161f;
    float narrow = 0.5f / (sigma * sqrtf(2 * PI)), wide = narrow / 2, most = 0;
    for (int i = 1; i <= 4; i++) { /* the weights that lie on this side of the step */
        most = max_float(most, narrow - wide);
        narrow += blur_weight(i, sigma);
        wide += blur_weight(i, 2 * sigma);
    }
    return most;
}

static void answer_blurred(float *answers, const struct tile *tile, const struct finder *finder,
                           struct operand *operand)
{
    float sigma = sigma_of(finder->line, tile->canvas), *wide;
    float step_response = blur_weight(0, sigma) + blur_weight(1, sigma);
    blur_read_mean(tile, &finder->narrow, operand->rect, operand->planes);
    if (line_is_canny(finder->line)) {
        operator_apply(answers, operand, OPERATOR_CANNY);
        plane_scale(answers, 1 / step_response, rect_area(operand->rect));
    } else if (needs_wide_blur(finder->line)) {
        blur_read_mean(tile, &finder->wide, operand->rect, &wide);
        find_dark_side(answers, operand, wide, 1 / dark_side_response(sigma));
    } else {
        find_concavity(answers, operand, 1 / step_response);
    }
}

struct patch answers_read(const struct tile *tile, const struct finder *finder, struct rect rect)
{
    const struct line_params *line = finder->line;
    struct rect around = rect_grow(rect, 1);
    const struct layer *albedo = &tile->scene->maps[MAP_ALBEDO];
    struct operand operand = {
        .rect = around,
        .difference = line->source == SOURCE_NORMAL     ? DIFFERENCE_OF_VECTORS
                      : line->source == SOURCE_MATERIAL ? DIFFERENCE_OF_LABELS
                                                        : DIFFERENCE_OF_VALUES,
        .shown = shown_plane(tile->scratch, tile_read(tile, albedo, around)),
    };
    float *answers = inner_run_array(tile->scratch, around, sizeof *answers);
    if (is_blurred(line)) {
        answer_blurred(answers, tile, finder, &operand);
    } else {
        read_source(tile, line->source, around, operand.planes);
        operator_apply(answers, &operand, line->finder);
    }
    return float_patch(around, answers);
}
