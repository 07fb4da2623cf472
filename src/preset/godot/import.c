#include "preset/godot/import.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/os/buffer.h"
#include "preset/godot/material.h"
#include "preset/merge.h"

/* Godot saves six digits; a product of two of them keeps all that a float holds. */
#define NUMBER "%.9g"

/* The settings have no switches: a zero turns a thing off, and so cannot stand for a default. */
static void apply_switches(struct toon_uniforms *toon)
{
    if (toon->mid_light == 0)
        toon->mid_light = toon->max_light / 2;
    if (toon->light_fade_end == 0)
        toon->light_fade_end = 1;
    if (toon->rim_light == 0)
        toon->rim_thickness = toon->rim_intense = toon->rim_extra_thick = 0;
    if (toon->fake_light_depth == 0)
        toon->obj_height = toon->light_change_thresh = toon->light_fade = toon->fake_spot_light = 0;
    if (toon->light_fade == 0)
        toon->light_fade_end = 0;
    if (toon->fake_spot_light == 0)
        toon->first_shrink_speed = toon->second_shrink_speed = 0;
}

static void write_band(FILE *stream, double from, double soft, double level, double shrink)
{
    fprintf(stream,
            ",\n    {\"from\": " NUMBER ", \"soft\": " NUMBER ", \"level\": " NUMBER
            ", \"shrink\": " NUMBER "}",
            from, soft, level, shrink);
}

static void write_bands(FILE *stream, const struct toon_uniforms *toon)
{
    bool has_second = toon->second_stage != 0;
    fprintf(stream, "  \"bands\": [\n    {\"level\": " NUMBER "}", toon->min_light);
    write_band(stream, toon->first_stage, toon->first_smooth,
               has_second ? toon->mid_light : toon->max_light, toon->first_shrink_speed);
    if (has_second)
        write_band(stream, toon->second_stage, toon->second_smooth, toon->max_light,
                   toon->second_shrink_speed);
    fputs("\n  ],\n", stream);
}

static void write_preset(FILE *stream, const struct toon_uniforms *toon)
{
    const double *tint = toon->before_light_modulate;
    fprintf(stream, "{\n  \"format\": %d,\n", PRESET_FORMAT);
    fputs("  \"normal\": {\"green\": \"down\"},\n  \"lights\": [{\"type\": \"point\"}],\n", stream);
    write_bands(stream, toon);
    fprintf(stream, "  \"shading\": {\"model\": \"godot\", \"blend\": " NUMBER "},\n",
            toon->obj_light_add);
    fprintf(stream,
            "  \"ambient\": {\"color\": \"#ffffff\", \"tint\": [" NUMBER ", " NUMBER ", " NUMBER
            "], \"mode\": \"add\"},\n",
            tint[0] * tint[3], tint[1] * tint[3], tint[2] * tint[3]);
    fprintf(stream,
            "  \"height\": {\"object\": " NUMBER ", \"threshold\": " NUMBER ", \"fade\": " NUMBER
            ", \"min_scale\": " NUMBER ", \"max_scale\": " NUMBER "},\n",
            toon->obj_height, toon->light_change_thresh, toon->light_fade_end, toon->min_scale,
            toon->max_scale);
    fprintf(stream,
            "  \"rim\": {\"thickness\": " NUMBER ", \"intensity\": " NUMBER
            ", \"side\": \"all\", \"diagonals\": %s},\n",
            toon->rim_thickness, toon->rim_intense, toon->rim_extra_thick != 0 ? "true" : "false");
    fputs("  \"frames\": {\"edge\": \"open\"}\n}\n", stream);
}

/* Godot does not hold a uniform to its range, so the result is loaded once before it is shown. */
static bool check_preset(const char *text, const char *name, struct diag *diag)
{
    struct preset *preset = preset_new(diag);
    bool ok = preset && preset_load_text(preset, text, name, diag);
    preset_free(preset);
    return ok;
}

bool godot_import(const char *path, const char *id, FILE *stream, struct diag *diag)
{
    const char *name = file_display_name(path);
    struct toon_uniforms toon;
    char *source = file_read_text(path, LIMIT_SCENE_BYTES, "a .tres or .tscn file", diag);
    bool is_read = source && godot_read_material(source, name, id, &toon, diag);
    free(source);
    if (!is_read)
        return false;
    apply_switches(&toon);
    struct buffer draft;
    if (!buffer_open(&draft, diag))
        return false;
    write_preset(draft.stream, &toon);
    bool ok = buffer_close(&draft, diag) && check_preset(draft.bytes, name, diag);
    if (ok)
        fputs(draft.bytes, stream);
    free(draft.bytes);
    return ok;
}
