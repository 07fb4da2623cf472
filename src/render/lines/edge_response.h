/* How strongly each pixel asks for a line. A straight step of height t responses t, whatever the
 * operator. */
#pragma once

#include "render/kernels/blur.h"

/* The blurs that an operator reads, if it reads any. */
struct edge_detector {
    const struct line_params *line;
    struct blur narrow, wide;
};

/* Whether the line is an area of its responses, rather than edgels for a pen. */
bool line_is_valley(const struct line_params *line);

bool line_is_canny(const struct line_params *line);

/* How far around a rectangle its responses read. */
int edge_response_halo(const struct render *render, const struct frame_state *frame_state,
                  const struct line_params *line);

struct edge_detector edge_response_prepare(const struct tile *area, const struct line_params *line,
                              struct rect rect);

/* 0 on clear pixels, and on no others. The response is the magnitude: a negative sign says that the
 * step lies across rows, rather than across columns. The patch has a border of one pixel, which is
 * of no use. */
struct patch edge_response_read(const struct tile *tile, const struct edge_detector *detector, struct rect rect);
