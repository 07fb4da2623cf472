/* Android's nine-patches, whose outermost pixels are guides that say what stretches. */
#pragma once

#include "image/frame.h"

/* If the layout is plain and `path` names a nine-patch, shrinks its frame to the art. */
void nine_patch_lay_out(struct layout *layout, const char *path);
