/* Everything that decides what a picture looks like: one struct of parameters for each stage.
 * The settings table (preset/) fills them, and documents each field. */
#pragma once

#include "image/bitmap.h"

struct color {
    float r, g, b;
};

/* A share of some size (1 is all of it), plus pixels. */
struct length {
    float share, pixels;
};

enum normal_green { GREEN_AUTO, GREEN_UP, GREEN_DOWN };
enum normal_red { RED_RIGHT, RED_LEFT };
enum normal_z { Z_REBUILD, Z_READ };
enum normal_missing { MISSING_GENERATE, MISSING_FLAT, MISSING_ERROR };
enum normal_space { SPACE_AUTO, SPACE_SHEET, SPACE_SPRITE };

struct normal_params {
    enum normal_green green;
    enum normal_red red;
    enum normal_z z;
    float strength;
    struct length smooth;
    enum normal_missing missing;
    struct length bevel;
    float relief;
    enum normal_space space;
};

struct albedo_params {
    float gamma, saturation;
};

enum depth_far { FAR_WHITE, FAR_BLACK };

struct depth_params {
    enum depth_far far;
    struct length scale;
    float range[2];
    float planes[2]; /* near and far; both 0 for a map that is linear already */
};

enum light_type { LIGHT_DIRECTIONAL, LIGHT_POINT, LIGHT_SPOT };

struct light_params {
    enum light_type type;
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

struct shading_params {
    enum shading_model model;
    enum shading_combine combine;
    float wrap, blend, albedo;
    char *ramp; /* a path, or NULL */
    enum shading_signal signal;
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

struct shadow_params {
    bool cast;
    struct length length, bias;
};

struct fog_params {
    float strength;
    struct color color;
    float near, far;
    int steps;
};

struct glow_params {
    float strength, threshold;
    struct length radius;
};

enum outline_place { PLACE_OUTSIDE, PLACE_INSIDE, PLACE_CENTER };
enum pen_shape { PEN_ROUND, PEN_SQUARE, PEN_DIAMOND };

struct outline_params {
    struct length width;
    enum outline_place place;
    enum pen_shape shape;
    struct color color;
    float tint, alpha, skip;
};

enum line_source { SOURCE_NORMAL, SOURCE_DEPTH, SOURCE_LUMINANCE, SOURCE_MATERIAL };
enum line_operator {
    OPERATOR_SOBEL,
    OPERATOR_PREWITT,
    OPERATOR_ROBERTS,
    OPERATOR_LAPLACIAN,
    OPERATOR_CANNY,
    OPERATOR_VALLEY,
};

struct line_params {
    enum line_source source;
    enum line_operator edge_operator; /* the setting "operator" */
    float threshold, low;
    struct length min_length, width;
    struct color color;
    float tint, opacity;
    float calm;               /* how far a busy neighbourhood raises the thresholds */
    int min_basis, max_basis; /* a frame whose basis is outside these gets no such lines */
};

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

enum palette_origin { PALETTE_NONE, PALETTE_LIST, PALETTE_FILE, PALETTE_ALBEDO };

struct palette_choice {
    enum palette_origin origin;
    struct palette list; /* of a PALETTE_LIST */
    char *path;          /* of a PALETTE_FILE, else NULL */
};

struct palette_params {
    struct palette_choice colors;
    float dither;
};

enum frame_edge { EDGE_AUTO, EDGE_CLOSED, EDGE_OPEN };

struct auto_length {
    bool is_auto;
    struct length length;
};

struct frame_params {
    struct auto_length basis; /* a share is of the frame's longer side */
    struct auto_length pad;
    enum frame_edge edge;
};

enum output_layer { LAYER_FINAL, LAYER_LIGHT, LAYER_LINES, LAYER_HALFTONE, LAYER_NORMAL };

struct optional_color {
    bool is_set;
    struct color color;
};

struct output_params {
    enum output_layer layer;
    int bleed;
    bool premultiply;
    struct optional_color background;
};

struct look {
    bool antialias;
    struct normal_params normal;
    struct albedo_params albedo;
    struct depth_params depth;
    struct light_params lights[LIMIT_LIST_ENTRIES];
    int light_count;
    struct band_params bands[LIMIT_LIST_ENTRIES];
    int band_count; /* at least 1 */
    struct shading_params shading;
    struct ambient_params ambient;
    struct height_params height;
    struct rim_params rim;
    struct highlight_params specular, fresnel;
    struct shadow_params shadows;
    struct fog_params fog;
    struct glow_params glow;
    struct outline_params outline;
    struct line_params lines[LIMIT_LIST_ENTRIES];
    int line_count;
    struct screen_params screens[LIMIT_LIST_ENTRIES];
    int screen_count;
    struct paper_params paper;
    struct palette_params palette;
    struct frame_params frames;
    struct output_params output;
};

/* The contents of the files that a look names. */
struct look_files {
    struct bitmap ramp;
    struct bitmap patterns[LIMIT_LIST_ENTRIES]; /* by screen */
    struct palette palette;
};
