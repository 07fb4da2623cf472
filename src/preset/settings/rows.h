/* The notation of the settings table, whose rows stand in this folder by subject. */
#pragma once

#include "preset/preset.h"
#include "preset/table.h"

/* A row's type follows from its field's, so the two cannot disagree. */
// clang-format off
#define PLACE(field)                                                                       \
    .offset = offsetof(struct settings, field), .size = sizeof ((struct settings *)0)->field
#define CHOICE(field) PLACE(field), .type = SETTING_CHOICE /* an enum, of whichever sign */
#define FIELD(field)                                                                       \
    PLACE(field),                                                                          \
    .type = _Generic(((struct settings *)0)->field,                                        \
        bool: SETTING_FLAG, float: SETTING_NUMBER, int: SETTING_INTEGER,                   \
        float *: SETTING_INTERVAL, char *: SETTING_PATH,                                   \
        struct color: SETTING_COLOR, struct optional_color: SETTING_OPTIONAL_COLOR,        \
        struct length: SETTING_LENGTH, struct auto_length: SETTING_AUTO_LENGTH,            \
        struct angles: SETTING_ANGLES, struct label: SETTING_NAME,                        \
        struct extent: SETTING_EXTENT, struct pattern: SETTING_PATTERN,                    \
        struct palette_choice: SETTING_PALETTE)
#define GROUP(rows) .type = SETTING_GROUP, .members = (rows)
#define LIST(rows, array, count, fewest)                                                   \
    .type = SETTING_LIST, .members = (rows), RANGE(fewest, LIMIT_LIST_ENTRIES),            \
    .size = sizeof *((struct settings *)0)->array,                                         \
    .count_offset = offsetof(struct settings, count)
#define RANGE(least, most) .min = (least), .max = (most)
#define WORDS(...) .words = (const char *const[]){__VA_ARGS__, NULL}
#define FLAG WORDS("false", "true")
#define UNIT RANGE(0, 1)
#define GAIN RANGE(0, 100)
#define DEGREES RANGE(-3600, 3600)
#define RADIUS RANGE(0, LIMIT_RADIUS)
#define SPAN RANGE(0, LIMIT_IMAGE_SIDE)
#define DISTANCE RANGE(0, 1000000)
#define POSITION RANGE(-1000000, 1000000)
#define BLACK "#000000"
#define WHITE "#ffffff"

// clang-format on

/* Each ends in a row without a name. */
extern const struct setting normal_rows[], albedo_rows[], depth_rows[], camera_rows[];
extern const struct setting light_rows[], band_rows[], material_rows[], shading_rows[],
    ambient_rows[], height_rows[], rim_rows[], specular_rows[], fresnel_rows[], shadows_rows[],
    fog_rows[];
extern const struct setting ink_rows[], outline_rows[], drop_rows[], line_rows[], screen_rows[],
    paper_rows[];
extern const struct setting frames_rows[];
extern const struct setting glow_rows[], palette_rows[], output_rows[];
