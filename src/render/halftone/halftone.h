/* Screens and paper: tones that the light or the picture asks for, printed as patterns. */
#pragma once

#include "render/light/light.h"
#include "render/lines/ink.h"

struct halftone;
struct screens;

/* What the screens need for all the frames of a render. It lives as long as the pipeline. */
const struct halftone *halftone_plan(const struct render *render);

const struct screens *halftone_prepare(const struct halftone *halftone, const struct tile *area);

/* Reads every signal from `lit` first, so the picture may be its colours. */
void halftone_print(const struct screens *screens, const struct surface *surface,
                    const struct lighting *lit, const struct painting *picture);
