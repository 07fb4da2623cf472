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
    } else if (setting->type == SETTING_PATH) {
        ok = adopt(owner, field, diag);
    } else if (setting->type == SETTING_PATTERN) {
        ok = adopt(owner, &((struct pattern *)field)->path, diag);
    } else if (setting->type == SETTING_PALETTE) {
        ok = adopt(owner, &((struct palette_choice *)field)->path, diag);
    }
    return ok;
}

struct preset *preset_copy(const struct preset *preset, struct diag *diag)
{
    struct preset *copy = memory_alloc(1, sizeof *copy, diag);
    if (!copy)
        return NULL;
    *copy = (struct preset){.settings = preset->settings, .description = preset->description};
    struct place root = place_root(&copy->settings);
    bool ok =
        adopt(&copy->texts, &copy->description, diag) && adopt_paths(&copy->texts, &root, diag);
    for (size_t i = 0; ok && i < preset->files.count; i++) {
        char *file = preset->files.items[i];
        ok = adopt(&copy->files, &file, diag);
    }
    if (ok)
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
    bool links = line->edge_operator == OPERATOR_CANNY || line->edge_operator == OPERATOR_VALLEY;
    if (isnan(line->threshold))
        line->threshold = line->source == SOURCE_DEPTH ? 0.01f : 0.3f;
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
