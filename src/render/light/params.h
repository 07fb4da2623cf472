/* The parameters of this folder's stages. The settings table documents each field. */
#pragma once

#include "render/units.h"

enum light_type { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT };

enum light_space { LIGHT_IN_VIEW, LIGHT_IN_WORLD };

struct light_params {
    enum light_type type;
    enum light_space space;
    struct color color;
    float energy;
    struct length height;
    float azimuth, elevation;
    struct length x, y, radius;
    struct length aim_x, aim_y;
    float angle, soft;
};

struct band_params {
    float from, soft, level;
    struct color color;
    float shrink;
};

enum shading_model { MODEL_BANDS, MODEL_GODOT };
enum shading_combine { COMBINE_EACH, COMBINE_SUM };
enum shading_signal { SHADE_LIGHTS, SHADE_VALUE };
enum shading_mix { MIX_MULTIPLY, MIX_PERCEPTUAL };

struct shading_params {
    enum shading_model model;
    enum shading_combine combine;
    float wrap, blend, albedo;
    char *ramp; /* a path, or NULL */
    enum shading_signal signal;
    enum shading_mix mix;
    bool clean;
};

enum ambient_mode { AMBIENT_FLOOR, AMBIENT_ADD };

struct ambient_params {
    struct color color, tint;
    enum ambient_mode mode;
};

struct height_params {
    struct length object, threshold, fade;
    float min_scale, max_scale;
};

enum rim_side { RIM_LIGHT, RIM_ALL };

struct rim_params {
    struct length thickness;
    float intensity;
    struct color color;
    enum rim_side side;
    bool diagonals;
};

/* A banded highlight. */
struct highlight_params {
    float strength, from, soft;
    struct color color;
    float smoothness; /* of the specular one alone */
};

/* A number that is a NaN, like a colour that is not set, stays as the look has it. */
struct highlight_changes {
    float strength, from, soft, smoothness;
    struct optional_color color;
};

struct material_params {
    struct label id;
    struct optional_color color;
    float tolerance;
    struct band_params bands[LIMIT_LIST_ENTRIES];
    int band_count; /* 0 for the look's own */
    struct highlight_changes specular;
    float lines, halftone;
};

struct shadow_params {
    bool cast;
    struct length length, bias, thickness;
};

struct fog_params {
    float strength;
    struct color color;
    float near, far;
    int steps;
};
