/* The shader itself is in another file, so a toon material is known by its uniforms' names. A
 * material that sets no uniform at all may be one too, but only counts where there is no other. */
#include "preset/godot/material.h"

#include <stdio.h>
#include <string.h>

#include "base/nearest.h"
#include "preset/godot/resource.h"
#include "preset/notation.h"

enum uniform_type { UNIFORM_NUMBER, UNIFORM_SWITCH, UNIFORM_COLOR };
enum { TEXT_BYTES = 128 };

#define UNIFORM(name) #name, offsetof(struct toon_uniforms, name)

static const struct uniform {
    const char *name;
    size_t offset;
    enum uniform_type type;
} uniform_table[] = {
    {UNIFORM(first_stage), UNIFORM_NUMBER},
    {UNIFORM(first_smooth), UNIFORM_NUMBER},
    {UNIFORM(second_stage), UNIFORM_NUMBER},
    {UNIFORM(second_smooth), UNIFORM_NUMBER},
    {UNIFORM(min_light), UNIFORM_NUMBER},
    {UNIFORM(mid_light), UNIFORM_NUMBER},
    {UNIFORM(max_light), UNIFORM_NUMBER},
    {UNIFORM(obj_light_add), UNIFORM_NUMBER},
    {UNIFORM(rim_light), UNIFORM_SWITCH},
    {UNIFORM(rim_thickness), UNIFORM_NUMBER},
    {UNIFORM(rim_intense), UNIFORM_NUMBER},
    {UNIFORM(rim_extra_thick), UNIFORM_SWITCH},
    {UNIFORM(fake_light_depth), UNIFORM_SWITCH},
    {UNIFORM(obj_height), UNIFORM_NUMBER},
    {UNIFORM(min_scale), UNIFORM_NUMBER},
    {UNIFORM(max_scale), UNIFORM_NUMBER},
    {UNIFORM(light_change_thresh), UNIFORM_NUMBER},
    {UNIFORM(light_fade), UNIFORM_SWITCH},
    {UNIFORM(light_fade_end), UNIFORM_NUMBER},
    {UNIFORM(fake_spot_light), UNIFORM_SWITCH},
    {UNIFORM(first_shrink_speed), UNIFORM_NUMBER},
    {UNIFORM(second_shrink_speed), UNIFORM_NUMBER},
    {UNIFORM(before_light_modulate), UNIFORM_COLOR},
};

static const struct toon_uniforms shader_defaults = {
    .first_stage = 0.5,
    .max_light = 1,
    .rim_thickness = 5,
    .rim_intense = 1,
    .min_scale = 0.2,
    .max_scale = 2,
    .before_light_modulate = {1, 1, 1, 1},
};

struct section {
    struct excerpt id;
    struct godot_scanner body; /* stands at its first property */
    bool is_shader_material;
    int known, unknown; /* the uniforms that it sets */
};

struct candidates {
    struct section last;
    int count;
    char ids[TEXT_BYTES * 4];
};

struct survey {
    const char *wanted_id; /* or NULL */
    struct candidates toon, blank, wanted;
};

/* Cuts a property's name down to that of the uniform, if it sets one. */
static bool sets_uniform(struct statement *property)
{
    return excerpt_skip(&property->name, "shader_param/") ||
           excerpt_skip(&property->name, "shader_parameter/");
}

static const struct uniform *find_uniform(struct excerpt name)
{
    for (size_t i = 0; i < COUNT_OF(uniform_table); i++)
        if (excerpt_is(name, uniform_table[i].name))
            return &uniform_table[i];
    return NULL;
}

static void add_candidate(struct candidates *candidates, const struct section *section)
{
    size_t length = strlen(candidates->ids);
    snprintf(candidates->ids + length, sizeof candidates->ids - length, "%s%.*s",
             candidates->count++ ? ", " : "", min_int(section->id.length, TEXT_BYTES),
             section->id.start);
    candidates->last = *section;
}

static void close_section(struct survey *survey, const struct section *section)
{
    if (section->known == 0 && (!section->is_shader_material || section->unknown > 0))
        return;
    add_candidate(section->known > 0 ? &survey->toon : &survey->blank, section);
    if (survey->wanted_id && excerpt_is(section->id, survey->wanted_id))
        add_candidate(&survey->wanted, section);
}

/* The first heading gives the type of [resource], which has no id and goes by that word. */
static bool survey_file(struct godot_scanner scanner, struct survey *survey, struct diag *diag)
{
    struct section section = {.id = {"", 0}, .body = scanner};
    struct excerpt file_type = {"", 0};
    for (struct statement statement; godot_next(&scanner, &statement, diag);) {
        if (statement.is_heading) {
            close_section(survey, &section);
            struct excerpt type = godot_attribute(&statement, "type");
            section = (struct section){.id = godot_attribute(&statement, "id"), .body = scanner};
            if (excerpt_is(statement.name, "gd_resource")) {
                file_type = type;
            } else if (excerpt_is(statement.name, "resource")) {
                section.id = statement.name;
                section.is_shader_material = excerpt_is(file_type, "ShaderMaterial");
            } else if (excerpt_is(statement.name, "sub_resource")) {
                section.is_shader_material = excerpt_is(type, "ShaderMaterial");
            }
        } else if (sets_uniform(&statement)) {
            ++*(find_uniform(statement.name) ? &section.known : &section.unknown);
        }
    }
    close_section(survey, &section);
    return !diag_failed(diag);
}

static const struct section *choose(const struct survey *survey, const char *name,
                                    struct diag *diag)
{
    const struct candidates *found = survey->toon.count > 0 ? &survey->toon : &survey->blank;
    if (survey->wanted.count > 0)
        return &survey->wanted.last;
    if (found->count == 0)
        diag_fail(diag,
                  "%s: has no material of the 2D Cel / Toon Shader; give the .tres or .tscn "
                  "file that holds its parameters",
                  name);
    else if (survey->wanted_id)
        diag_fail(diag, "%s: has no toon material %.100s; --material takes one of: %s", name,
                  survey->wanted_id, found->ids);
    else if (found->count > 1)
        diag_fail(diag, "%s: has %d toon materials; choose with --material one of: %s", name,
                  found->count, found->ids);
    return diag_failed(diag) ? NULL : &found->last;
}

static bool read_color(char *text, double channels[4])
{
    char *end = strrchr(text, ')'), *rest = text + strlen("Color(");
    if (strncmp(text, "Color(", strlen("Color(")) != 0 || !end || end[1])
        return false;
    *end = '\0';
    int count = 0;
    while (rest && count < 4)
        if (!notation_read_number(strsep(&rest, ","), &channels[count++]))
            return false;
    return !rest && count >= 3;
}

static bool read_uniform(const struct uniform *uniform, struct excerpt value, double *numbers)
{
    char text[TEXT_BYTES];
    if (value.length >= TEXT_BYTES)
        return false;
    snprintf(text, sizeof text, "%.*s", value.length, value.start);
    if (strcmp(text, "null") == 0) /* how Godot saves a uniform that was never touched */
        return true;
    if (uniform->type == UNIFORM_COLOR)
        return read_color(text, numbers);
    if (uniform->type == UNIFORM_NUMBER)
        return notation_read_number(text, numbers);
    *numbers = strcmp(text, "true") == 0;
    return *numbers != 0 || strcmp(text, "false") == 0;
}

static void note_unknown(struct excerpt name, struct diag *diag)
{
    char typed[TEXT_BYTES];
    snprintf(typed, sizeof typed, "%.*s", min_int(name.length, TEXT_BYTES - 1), name.start);
    struct nearest search = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(uniform_table); i++)
        nearest_consider(&search, uniform_table[i].name);
    diag_note(diag, "%s is not a parameter of the toon shader, and is left out%s%s", typed,
              search.best ? "; the nearest is " : "", search.best ? search.best : "");
}

static bool read_section(struct godot_scanner scanner, struct toon_uniforms *uniforms,
                         struct diag *diag)
{
    static const char *const forms[] = {"a number such as 0.5", "true or false",
                                        "Color( r, g, b, a )"};
    *uniforms = shader_defaults;
    for (struct statement property;
         godot_next(&scanner, &property, diag) && !property.is_heading;) {
        if (!sets_uniform(&property))
            continue;
        const struct uniform *uniform = find_uniform(property.name);
        if (!uniform && diag->note_count < DIAG_MAX_NOTES)
            note_unknown(property.name, diag);
        if (uniform &&
            !read_uniform(uniform, property.rest, (void *)((char *)uniforms + uniform->offset)))
            return diag_fail(diag, "%s: line %d: %s must be %s", scanner.name, property.line,
                             uniform->name, forms[uniform->type]);
    }
    return true;
}

bool godot_read_material(const char *text, const char *name, const char *id,
                         struct toon_uniforms *uniforms, struct diag *diag)
{
    struct survey survey = {.wanted_id = id};
    if (!survey_file((struct godot_scanner){name, text, 1}, &survey, diag))
        return false;
    const struct section *material = choose(&survey, name, diag);
    return material && read_section(material->body, uniforms, diag);
}
