/* Draws the edgels of each layer of lines. */
#pragma once

#include "render/lines/ink.h"

struct strokes;

int lines_halo(const struct render *render, const struct frame_state *frame_state);
const struct strokes *lines_prepare(const struct tile *area, struct rect rect);
void lines_draw(const struct strokes *strokes, const struct surface *surface,
                const struct painting *picture);
