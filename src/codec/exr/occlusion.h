/* From an ambient occlusion pass to a map that bands can be cut from. */
#pragma once

#include "codec/exr/passes.h"

/* Sets passes->occlusion in place of the pass. Take the distances first. */
bool exr_take_occlusion(struct exr_passes *passes, struct diag *diag);
