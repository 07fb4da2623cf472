/* How strongly each pixel asks for a line. A straight step of height t answers t, whatever the
 * operator. */
#pragma once

#include "render/kernels/blur.h"

/* The blurs that an operator reads, if it reads any. */
struct finder {
    const struct line_params *line;
    struct blur narrow, wide;
};

/* Whether the line is an area of its answers, rather than marks for a pen. */
bool line_is_valley(const struct line_params *line);

bool line_is_canny(const struct line_params *line);

/* How far around a rectangle its answers read. */
int answers_reach(const struct scene *scene, const struct canvas *canvas,
                  const struct line_params *line);

struct finder answers_prepare(const struct tile *area, const struct line_params *line,
                              struct rect rect);

/* 0 on clear pixels, and on no others. The answer is the magnitude: a negative sign says that the
 * step lies across rows, rather than across columns. The patch has a border of one pixel, which is
 * of no use. */
struct patch answers_read(const struct tile *tile, const struct finder *finder, struct rect rect);
