#include "render/lines/edge_response.h"

#include "base/maths.h"
#include "render/kernels/morphology.h"
#include "render/kernels/planes.h"
#include "render/lines/ink.h"
#include "render/lines/quiet.h"
#include "render/lines/slopes.h"
#include "render/surface/albedo.h"
#include "render/surface/depth.h"
#include "render/surface/normals.h"

#define CANNY_SIGMA 1.f

/* Labels cannot be blurred, and need no blur: every operator finds their borders as they are. */
static bool is_blurred(const struct line_params *line)
{
    return line->source != SOURCE_MATERIAL &&
           (line->edge_operator == OPERATOR_CANNY || line->edge_operator == OPERATOR_VALLEY);
}

bool line_is_valley(const struct line_params *line)
{
    return is_blurred(line) && line->edge_operator == OPERATOR_VALLEY;
}

bool line_is_canny(const struct line_params *line)
{
    return is_blurred(line) && line->edge_operator == OPERATOR_CANNY;
}

bool line_fills_strokes(const struct line_params *line)
{
    return line->source == SOURCE_COLOR && !line_is_valley(line);
}

bool line_is_step(const struct line_params *line)
{
    return line->edge_operator == OPERATOR_STEP;
}

/* Depth lines mark gaps, whatever their operator. Two feel no even slope anyway. */
static bool needs_slopes_taken_off(const struct line_params *line)
{
    return line->source == SOURCE_DEPTH && !line_is_valley(line) && !line_is_step(line);
}

/* How far around a pixel the operator reads its source, blurred or not. */
static int operator_halo(const struct line_params *line)
{
    return line_is_step(line) ? STEPS_HALO : needs_slopes_taken_off(line) ? SLOPES_HALO : 1;
}

static bool needs_wide_blur(const struct line_params *line)
{
    return line_is_valley(line) && line->source != SOURCE_NORMAL;
}

static float sigma_of(const struct look *look, const struct line_params *line,
                      const struct frame_state *frame_state)
{
    return line_is_valley(line)
               ? max_float(ink_width(look, line->width, frame_state->basis) / 2, 0.5f)
               : CANNY_SIGMA;
}

int edge_response_halo(const struct render *render, const struct frame_state *frame_state,
                       const struct line_params *line)
{
    float sigma = sigma_of(render->look, line, frame_state);
    int blur = needs_wide_blur(line) ? max_int(blur_halo(2 * sigma), blur_halo(sigma))
               : is_blurred(line)    ? blur_halo(sigma)
                                     : 0;
    return operator_halo(line) + blur + (line->source == SOURCE_NORMAL ? normals_halo(render) : 0);
}

static int channels_of(const struct line_params *line)
{
    if (line->source == SOURCE_NORMAL)
        return line_is_valley(line) ? 2 : 3;
    return line_fills_strokes(line) ? 3 : 1;
}

static void read_colors(const struct tile *tile, struct rect rect, float **planes)
{
    float *rgba[4];
    albedo_unpack(tile, tile_read(tile, &tile->render->maps[MAP_ALBEDO], rect), rgba);
    rgb_clamp(rgba, rect_area(rect));
    planes_to_oklab(rgba, rgba, rect_area(rect));
    memcpy(planes, rgba, 3 * sizeof *planes);
}

static void read_source(const struct tile *tile, const struct line_params *line, struct rect rect,
                        float **planes)
{
    enum line_source source = line->source;
    if (source == SOURCE_NORMAL)
        normals_read(tile, rect, planes);
    else if (source == SOURCE_DEPTH)
        planes[0] = depth_gaps_read(tile, rect);
    else if (source == SOURCE_MATERIAL)
        planes[0] = material_read(tile, rect);
    else if (line_fills_strokes(line))
        read_colors(tile, rect, planes);
    else
        planes[0] = albedo_luminance(tile, tile_read(tile, &tile->render->maps[MAP_ALBEDO], rect));
}

static void read_weighted(const struct tile *tile, const void *context, struct rect rect,
                          float **planes)
{
    const struct line_params *line = context;
    read_source(tile, line, rect, planes);
    planes[channels_of(line)] = field_weigh(tile, rect, planes, channels_of(line));
}

struct edge_detector edge_response_prepare(const struct tile *area, const struct line_params *line,
                                           struct rect rect)
{
    struct edge_detector detector = {.line = line};
    struct blur_field field = {channels_of(line) + 1, read_weighted, .context = line};
    float sigma = sigma_of(area->look, line, area->frame_state);
    struct patch weighted[2];
    if (needs_wide_blur(line)) { /* both blurs read the same source */
        int halo = 1 + max_int(blur_halo(sigma), blur_halo(2 * sigma));
        struct rect around = rect_nearest(rect_grow(rect, halo), area->frame_state->padded);
        float *planes[2];
        read_weighted(area, line, around, planes);
        for (int c = 0; c < 2; c++)
            weighted[c] = float_patch(around, planes[c]);
        field = (struct blur_field){2, .at_hand = weighted};
    }
    if (is_blurred(line))
        detector.narrow = blur_prepare(area, &field, sigma, rect_grow(rect, operator_halo(line)));
    if (needs_wide_blur(line))
        detector.wide = blur_prepare(area, &field, 2 * sigma, rect_grow(rect, 1));
    return detector;
}

/* Minus the lesser eigenvalue of the symmetric part of d(nx, ny) / d(x, y), with y upwards. */
KERNEL(static, find_concavity, (float *responses, const struct operand *normals, float scale),
       (responses, normals, scale))
{
    const float *nx = normals->planes[X], *ny = normals->planes[Y], *visible = normals->visible;
    struct inner_run run = inner_run_of(normals->rect);
    int row = normals->rect.width;
    EACH (n, run.count) {
        int i = run.first + n;
        float xx = difference_across(nx, visible, i, 1),
              yy = difference_across(ny, visible, i, -row);
        float xy = difference_across(nx, visible, i, -row) + difference_across(ny, visible, i, 1);
        float lesser = 0.5f * (xx + yy - sqrtf(square(xx - yy) + square(xy)));
        responses[i] = max_float(-lesser, TINY) * scale * visible[i];
    }
}

KERNEL(static, find_dark_side,
       (float *responses, const struct operand *narrow, const float *wide, float scale),
       (responses, narrow, wide, scale))
{
    const float *values = narrow->planes[0], *visible = narrow->visible;
    int count = rect_area(narrow->rect);
    EACH (i, count)
        responses[i] = max_float(wide[i] - values[i], TINY) * scale * visible[i];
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

static void response_blurred(float *responses, const struct tile *tile,
                             const struct edge_detector *detector, struct operand *operand)
{
    float sigma = sigma_of(tile->look, detector->line, tile->frame_state), *wide;
    float step_response = blur_weight(0, sigma) + blur_weight(1, sigma);
    blur_read_mean(tile, &detector->narrow, operand->rect, operand->planes);
    if (line_is_canny(detector->line)) {
        operator_apply(responses, operand, OPERATOR_CANNY);
        plane_scale(responses, 1 / step_response, rect_area(operand->rect));
    } else if (needs_wide_blur(detector->line)) {
        blur_read_mean(tile, &detector->wide, operand->rect, &wide);
        find_dark_side(responses, operand, wide, 1 / dark_side_response(sigma));
    } else {
        find_concavity(responses, operand, 1 / step_response);
    }
}

/* An operator's response to an even slope, where Sobel's is 1. */
static float slope_gain(const struct line_params *line)
{
    if (line_is_canny(line))
        return 1 / (blur_weight(0, CANNY_SIGMA) + blur_weight(1, CANNY_SIGMA));
    return line->edge_operator == OPERATOR_ROBERTS ? SQRT_HALF : 1;
}

/* Past an open frame's border the source is level, which says nothing about its slope. */
static float *read_visible(const struct tile *tile, struct rect rect, bool ends_at_border)
{
    if (tile_is_opaque(tile, rect))
        return scratch_filled(tile->scratch, rect_area(rect), 1);
    const struct raster *albedo = &tile->render->maps[MAP_ALBEDO];
    return visible_plane(tile->scratch,
                         (ends_at_border ? tile_read_closed : tile_read)(tile, albedo, rect));
}

KERNEL(static, hide_fringe,
       (float *visible, struct rect rect, struct patch alpha, struct patch least),
       (visible, rect, alpha, least))
{
    for (int y = rect.y; y < rect.y + rect.height; y++, visible += rect.width) {
        const uint8_t *own = patch_at(alpha, rect.x, y), *around = patch_at(least, rect.x, y);
        EACH (x, rect.width)
            visible[x] = choose((own[x] == 255) | (around[x] != 0), 1, 0);
    }
}

/* In a partly covered pixel of the silhouette, a render's depth may be that of the sky. */
static float *read_within_fringe(const struct tile *tile, struct rect rect)
{
    if (tile_is_opaque(tile, rect))
        return read_visible(tile, rect, true);
    float *visible = scratch_floats(tile->scratch, rect_area(rect));
    struct patch pixels =
        tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], rect_grow(rect, 1));
    struct patch alpha = bytes_of_alpha(tile->scratch, pixels);
    hide_fringe(visible, rect, alpha, bytes_erode(tile->scratch, alpha, 1));
    return visible;
}

static enum difference difference_of(const struct line_params *line)
{
    return channels_of(line) > 1             ? DIFFERENCE_OF_VECTORS
           : line->source == SOURCE_MATERIAL ? DIFFERENCE_OF_LABELS
                                             : DIFFERENCE_OF_VALUES;
}

struct rect edge_response_trim(const struct tile *tile, struct edge_detector *detector)
{
    const struct line_params *line = detector->line;
    if (is_blurred(line))
        return tile->rect;
    struct operand *source = &detector->source;
    source->rect = rect_grow(tile->rect, operator_halo(line) + !line_is_step(line));
    source->difference = difference_of(line);
    read_source(tile, line, source->rect, source->planes);
    return quiet_trimmed(tile->scratch, source, tile->rect, line->low);
}

static void fill_operand(const struct tile *tile, const struct edge_detector *detector,
                         struct operand *operand)
{
    const struct operand *source = &detector->source;
    if (!source->planes[0])
        read_source(tile, detector->line, operand->rect, operand->planes);
    for (int c = 0; source->planes[0] && c < channels_of(detector->line); c++)
        operand->planes[c] = patch_crop(tile->scratch, float_patch(source->rect, source->planes[c]),
                                        operand->rect, BEYOND_ZERO)
                                 .values;
}

static struct operand operand_for(const struct tile *tile, const struct line_params *line,
                                  struct rect rect)
{
    struct rect around = rect_grow(rect, operator_halo(line));
    return (struct operand){
        .rect = around,
        .difference = difference_of(line),
        .visible = line_is_step(line) && line->source == SOURCE_DEPTH
                       ? read_within_fringe(tile, around)
                       : read_visible(tile, around, line_is_step(line)),
    };
}

struct patch edge_steps_read(const struct tile *tile, const struct edge_detector *detector,
                             struct patch *responses)
{
    const struct line_params *line = detector->line;
    struct operand operand = operand_for(tile, line, tile->rect);
    fill_operand(tile, detector, &operand);
    /* A round surface turns away faster and faster there. That would be a second outline. */
    bool is_shape = line->source == SOURCE_NORMAL || line->source == SOURCE_DEPTH;
    struct steps steps = steps_find(tile->scratch, &operand, is_shape);
    if (responses)
        *responses = float_patch(steps.rect, steps.responses);
    return steps_pack(tile->scratch, &steps, tile->rect, line);
}

struct patch edge_response_read(const struct tile *tile, const struct edge_detector *detector,
                                struct rect rect)
{
    const struct line_params *line = detector->line;
    struct operand operand = operand_for(tile, line, rect);
    struct rect around = operand.rect;
    float *responses = inner_run_array(tile->scratch, around, sizeof *responses);
    if (is_blurred(line)) {
        response_blurred(responses, tile, detector, &operand);
    } else {
        fill_operand(tile, detector, &operand);
        operator_apply(responses, &operand, line->edge_operator);
    }
    if (needs_slopes_taken_off(line)) {
        if (is_blurred(line))
            read_source(tile, line, around, operand.planes);
        if (!rect_contains(tile->frame_state->art, around))
            operand.visible = read_visible(tile, around, true);
        /* Calm counts every response. Without it, a faint one only nudges its neighbour's peak. */
        slopes_subtract(responses, &operand, slope_gain(line), line->calm > 0 ? 0 : line->low / 8);
    }
    return float_patch(around, responses);
}
