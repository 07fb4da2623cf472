/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "render/units.h"

enum screen_signal {
    SIGNAL_LIGHT,
    SIGNAL_SPECULAR,
    SIGNAL_FRESNEL,
    SIGNAL_LUMINANCE,
    SIGNAL_CYAN,
    SIGNAL_MAGENTA,
    SIGNAL_YELLOW,
    SIGNAL_BLACK,
};
enum pattern_kind {
    PATTERN_DOTS,
    PATTERN_LINES,
    PATTERN_CROSSHATCH,
    PATTERN_SQUARES,
    PATTERN_BAYER,
    PATTERN_NOISE,
    PATTERN_IMAGE,
};
enum screen_blend { BLEND_MULTIPLY, BLEND_OVER, BLEND_ADD };

struct pattern {
    enum pattern_kind kind;
    char *path; /* of a PATTERN_IMAGE, else NULL */
};

struct screen_params {
    enum screen_signal signal;
    float from, to, amount;
    struct pattern pattern;
    struct length size;
    float angle;
    int steps;
    float jitter;
    struct color color;
    float opacity;
    enum screen_blend blend;
    int min_basis; /* a frame whose basis is shorter gets a flat tone instead */
    int max_basis; /* and one whose basis is longer gets nothing */
};

struct paper_params {
    float amount;
    struct color color;
};
