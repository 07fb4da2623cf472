/* Draws the marks of each layer of lines. */
#pragma once

#include "render/lines/ink.h"

struct strokes;

int lines_reach(const struct scene *scene, const struct canvas *canvas);
const struct strokes *lines_prepare(const struct tile *area, struct rect rect);
void lines_draw(const struct strokes *strokes, const struct surface *surface,
                const struct painting *picture);
