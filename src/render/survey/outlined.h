/* outline.once: whether art has an outline of its own. */
#pragma once

#include "render/render.h"

/* It has if two thirds of its silhouette, over all frames, are darker than outline.skip. Reads
 * nothing, and says no, unless the look asks. */
bool survey_outlined(const struct bake *bake, bool *is_outlined, struct diag *diag);
