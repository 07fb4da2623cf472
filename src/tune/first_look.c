#include "tune/first_look.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"
#include "cli/setup.h"

/* Takes over `item`, which may be NULL from an allocation. Without a name `parent` is a list. */
static cJSON *attach(cJSON *parent, const char *name, cJSON *item, struct diag *diag)
{
    if (name ? cJSON_AddItemToObject(parent, name, item) : cJSON_AddItemToArray(parent, item))
        return item;
    cJSON_Delete(item);
    memory_fail(diag);
    return NULL;
}

static bool is_the_file(const struct look_file *file, const char *path)
{
    struct file_status own = file->path ? file_status(file->path) : (struct file_status){0};
    return own.type == FILE_REGULAR && identity_equal(own.identity, file_status(path).identity);
}

/* Returns {"extends": ...}, or {} if no -p names anything but the file itself. */
static cJSON *list_parents(const struct look_file *file, const struct words *presets,
                           struct diag *diag)
{
    cJSON *holder = cJSON_CreateObject();
    cJSON *list = attach(holder, "extends", cJSON_CreateArray(), diag);
    for (int i = 0; list && i < presets->count; i++)
        if (path_is_dash(presets->items[i]))
            diag_fail(diag, "standard input: cannot be extended by a saved preset; name a file");
        else if (!is_the_file(file, presets->items[i]))
            attach(list, NULL, cJSON_CreateString(presets->items[i]), diag);
    if (list && cJSON_GetArraySize(list) < 2) {
        cJSON *only = cJSON_DetachItemFromArray(list, 0);
        cJSON_DeleteItemFromObjectCaseSensitive(holder, "extends");
        if (only)
            attach(holder, "extends", only, diag);
    }
    return holder;
}

static bool add_base(cJSON *layers, struct look_file *file, const struct options *options,
                     struct diag *diag)
{
    struct look_state state;
    bool ok = look_file_read(file, &state, diag), is_new = !state.preset;
    cJSON *base = attach(layers, NULL, is_new ? cJSON_CreateObject() : state.preset, diag);
    cJSON *parents = ok && base ? list_parents(file, &options->presets, diag) : NULL;
    if (!diag_failed(diag) && look_file_adopt(file, parents, diag)) {
        cJSON *extends = cJSON_DetachItemFromObjectCaseSensitive(parents, "extends");
        if (extends || is_new) {
            cJSON_DeleteItemFromObjectCaseSensitive(base, "extends");
            attach(base, "extends", extends ? extends : cJSON_CreateString("cel"), diag);
        }
    }
    cJSON_Delete(parents);
    return !diag_failed(diag);
}

/* a.b=1 becomes {"a": {"b": 1}}. The assignment is a sound one, and is cut into its parts. */
static bool add_assignment(cJSON *layers, struct look_file *file, char *assignment,
                           struct diag *diag)
{
    char *text = strchr(assignment, '='), *name = assignment;
    *text++ = '\0';
    cJSON *layer = attach(layers, NULL, cJSON_CreateObject(), diag), *parent = layer;
    for (char *dot; parent && (dot = strchr(name, '.')); name = dot + 1) {
        *dot = '\0';
        parent = attach(parent, name, cJSON_CreateObject(), diag);
    }
    cJSON *value = parent ? json_parse(text, "", &(struct diag){0}) : NULL;
    return parent && attach(parent, name, value ? value : cJSON_CreateString(text), diag) &&
           look_file_adopt(file, layer, diag);
}

static struct preset *load_base(const struct look_file *file, const cJSON *base, struct diag *diag)
{
    char *text = cJSON_PrintUnformatted(base);
    struct preset *preset = text || memory_fail(diag) ? look_file_load(file, text, diag) : NULL;
    for (int i = 0; preset && preset_file(preset, i); i++)
        if (is_the_file(file, preset_file(preset, i)))
            diag_fail(diag,
                      "%s: is extended by a -p, so it cannot extend that; give -o another file",
                      file->path);
    free(text);
    return preset;
}

cJSON *first_look_layers(struct look_file *file, const struct options *options, struct diag *diag)
{
    struct string_list assignments = {0};
    cJSON *layers = cJSON_CreateArray();
    struct preset *preset =
        setup_assignments(&assignments, options, diag) && add_base(layers, file, options, diag)
            ? load_base(file, layers->child, diag)
            : NULL;
    for (size_t i = 0; !diag_failed(diag) && i < assignments.count; i++)
        if (preset_set(preset, assignments.items[i], diag))
            add_assignment(layers, file, assignments.items[i], diag);
    preset_free(preset);
    string_list_free(&assignments);
    if (!diag_failed(diag))
        return layers;
    cJSON_Delete(layers);
    return NULL;
}
