/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "render/units.h"

enum outline_place { PLACE_OUTSIDE, PLACE_INSIDE, PLACE_CENTER };

struct outline_params {
    struct length width;
    enum outline_place place;
    enum pen_shape shape;
    struct color color;
    float tint, alpha, skip;
    float lit, opacity;
    bool once;
};

struct drop_params {
    float opacity;
    struct length x, y, spread, blur;
    struct color color;
};
