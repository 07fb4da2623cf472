/* The life of a preset, and the defaults that depend on other settings. */
#include "preset/preset.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "preset/merge.h"

struct preset *preset_new(struct diag *diag)
{
    struct preset *preset = memory_zeroed(1, sizeof *preset, diag);
    if (!preset)
        return NULL;
    struct reader reader = {.preset = preset, .neighbour = "", .diag = diag};
    struct place root = place_root(&preset->settings);
    if (merge_defaults(&reader, &root))
        return preset;
    preset_free(preset);
    return NULL;
}

void preset_free(struct preset *preset)
{
    if (!preset)
        return;
    for (int i = 0; i < preset->part_count; i++)
        cJSON_Delete(preset->parts[i].object);
    for (int i = 0; i < preset->rule_count; i++) {
        string_list_free(&preset->rules[i].globs);
        string_list_free(&preset->rules[i].absolute_globs);
        string_list_free(&preset->rules[i].parents);
    }
    free(preset->parts);
    free(preset->rules);
    string_list_free(&preset->parents);
    string_list_free(&preset->files);
    string_list_free(&preset->texts);
    free(preset);
}

/* Replaces a text of another preset, if there is one, by a copy that `owner` keeps. */
static bool adopt(struct string_list *owner, char **text, struct diag *diag)
{
    if (!*text)
        return true;
    *text = string_list_take(owner, memory_printf(diag, "%s", *text), diag);
    return *text != NULL;
}

static bool adopt_paths(struct string_list *owner, const struct place *place, struct diag *diag)
{
    const struct setting *setting = place->setting;
    void *field = place_field(place);
    bool ok = true;
    if (place_is_list(place)) {
        for (int i = 0; ok && i < *place_count(place); i++) {
            struct place entry = place_entry(place, i);
            ok = adopt_paths(owner, &entry, diag);
        }
    } else if (setting->members) {
        for (const struct setting *row = setting->members; ok && row->name; row++) {
            struct place member = place_member(place, row);
            ok = adopt_paths(owner, &member, diag);
        }
    } else if (value_path(setting, field)) {
        ok = adopt(owner, value_path(setting, field), diag);
    }
    return ok;
}

bool preset_keep_part(struct preset *preset, const struct part *part, struct diag *diag)
{
    struct part copy = *part;
    if (!memory_reserve(&preset->parts, &preset->part_capacity, (size_t)preset->part_count + 1,
                        sizeof copy, diag) ||
        !adopt(&preset->texts, &copy.text, diag) || !adopt(&preset->texts, &copy.name, diag))
        return false;
    if (part->object && !(copy.object = cJSON_Duplicate(part->object, true)))
        return memory_fail(diag);
    preset->parts[preset->part_count++] = copy;
    return true;
}

static bool copy_history(struct preset *copy, const struct preset *preset, struct diag *diag)
{
    bool ok = string_list_add_all(&copy->files, &preset->files, diag) &&
              string_list_add_all(&copy->parents, &preset->parents, diag) &&
              memory_reserve(&copy->rules, &copy->rule_capacity, (size_t)preset->rule_count,
                             sizeof *copy->rules, diag);
    for (int i = 0; ok && i < preset->part_count; i++)
        ok = preset_keep_part(copy, &preset->parts[i], diag);
    for (int i = 0; ok && i < preset->rule_count; i++)
        ok = rule_copy(&copy->rules[copy->rule_count++], &preset->rules[i], diag);
    return ok;
}

struct preset *preset_copy_settings(const struct preset *preset, struct diag *diag)
{
    struct preset *copy = memory_alloc(1, sizeof *copy, diag);
    if (!copy)
        return NULL;
    *copy = (struct preset){.settings = preset->settings, .description = preset->description};
    struct place root = place_root(&copy->settings);
    if (adopt(&copy->texts, &copy->description, diag) && adopt_paths(&copy->texts, &root, diag))
        return copy;
    preset_free(copy);
    return NULL;
}

struct preset *preset_copy(const struct preset *preset, struct diag *diag)
{
    struct preset *copy = preset_copy_settings(preset, diag);
    if (!copy || copy_history(copy, preset, diag))
        return copy;
    preset_free(copy);
    return NULL;
}

const char *preset_file(const struct preset *preset, int index)
{
    return (size_t)index < preset->files.count ? preset->files.items[index] : NULL;
}

const char *preset_description(const struct preset *preset)
{
    return preset->description;
}

static void resolve_line(struct line_params *line)
{
    bool links = line->edge_operator == OPERATOR_CANNY || line->edge_operator == OPERATOR_VALLEY ||
                 line->edge_operator == OPERATOR_STEP;
    if (isnan(line->threshold))
        line->threshold = line->source == SOURCE_DEPTH   ? 0.01f
                          : line->source == SOURCE_COLOR ? 0.08f
                                                         : 0.3f;
    if (isnan(line->low))
        line->low = links ? line->threshold / 2 : line->threshold;
    line->low = fminf(line->low, line->threshold);
}

void preset_resolve(const struct preset *preset, struct settings *settings)
{
    *settings = preset->settings;
    for (int i = 0; i < settings->look.line_count; i++)
        resolve_line(&settings->look.lines[i]);
}
