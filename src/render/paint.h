/* The main pass. Its row in the stage table is all that most need of it. */
#pragma once

#include "render/tiling/pass.h"

/* How far past the albedo's visible pixels it draws. */
pass_length paint_spread;
