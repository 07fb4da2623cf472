/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "render/units.h"

struct glow_params {
    float strength, threshold;
    struct length radius;
};

enum palette_origin { PALETTE_NONE, PALETTE_LIST, PALETTE_FILE, PALETTE_ALBEDO, PALETTE_CHOSEN };

struct palette_choice {
    enum palette_origin origin;
    struct palette list; /* of a PALETTE_LIST */
    char *path;          /* of a PALETTE_FILE, else NULL */
    int count;           /* of a PALETTE_CHOSEN */
};

struct palette_params {
    struct palette_choice colors;
    float dither;
    bool ramps;
};

enum output_layer {
    LAYER_FINAL,
    LAYER_LIGHT,
    LAYER_LINES,
    LAYER_HALFTONE,
    LAYER_NORMAL,
    LAYER_SHADOW,
    LAYER_HIGHLIGHT
};

struct output_params {
    enum output_layer layer;
    int bleed, zoom;
    float dpi;
    bool premultiply;
    struct optional_color background;
};
