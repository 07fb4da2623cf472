/* The edge response: how strongly each pixel lies on an edge. Every operator is normalised, so that
 * a straight step edge of height t has the response t. */
#pragma once

#include "render/kernels/blur.h"
#include "render/lines/operators.h"
#include "render/lines/steps.h"

/* The blurs that an operator reads, if it reads any. */
struct edge_detector {
    const struct line_params *line;
    struct blur narrow, wide;
    struct operand source; /* without planes, unless edge_response_trim() has read them */
};

/* A valley inks wherever it responds. Other operators are thinned to edgels, which a pen traces. */
bool line_is_valley(const struct line_params *line);

/* So does a step, whose line is then widened. Both leave EDGEL_COVERAGE in the edge map. */
bool line_is_step(const struct line_params *line);

bool line_is_canny(const struct line_params *line);

/* Whether painted strokes are inked as they are; see painted_strokes.h. */
bool line_fills_strokes(const struct line_params *line);

/* How far around a rectangle its responses read. */
int edge_response_halo(const struct render *render, const struct frame_state *frame_state,
                       const struct line_params *line);

struct edge_detector edge_response_prepare(const struct tile *area, const struct line_params *line,
                                           struct rect rect);

/* The part of the tile where a response may pass the line's lower threshold. */
struct rect edge_response_trim(const struct tile *tile, struct edge_detector *detector);

/* 0 on clear pixels, and on no others. A negative response has its gradient across rows, and a
 * positive one across columns. The patch covers `rect`, and may be larger. */
struct patch edge_response_read(const struct tile *tile, const struct edge_detector *detector,
                                struct rect rect);

/* Instead of that, for the step operator: the tile's packed steps and, unless that is NULL, their
 * responses, each the larger of the two heights. */
struct patch edge_steps_read(const struct tile *tile, const struct edge_detector *detector,
                             struct patch *responses);
