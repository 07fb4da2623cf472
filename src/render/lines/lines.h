/* Strokes each edge map with its pen. */
#pragma once

#include "render/lines/ink.h"

struct strokes;

const struct strokes *lines_prepare(const struct tile *area, struct rect rect);
void lines_draw(const struct strokes *strokes, const struct surface *surface,
                const struct painting *picture);
