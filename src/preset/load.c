/* Whole presets: built-in ones and files, and what they extend. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/os/identity.h"
#include "base/path.h"
#include "preset/merge.h"

/* A preset that is being loaded, and the chain of those that extend it. */
struct load {
    struct reader reader;
    const struct load *child;
    struct file_status file;
    int *inherited; /* how many loads the whole chain has asked for */
};

/* The keys of a preset that are not settings, taken out of its JSON. Each may be NULL. */
struct heading {
    cJSON *format, *schema, *description, *extends;
};

static bool load_named(struct load load, const char *name);

static bool take_key(const struct reader *reader, cJSON *json, const char *key, cJSON **value)
{
    *value = cJSON_DetachItemFromObjectCaseSensitive(json, key);
    return !cJSON_GetObjectItemCaseSensitive(json, key) ||
           refuse(reader, key, "is given twice; keep one");
}

static bool check_text(const struct reader *reader, const cJSON *value)
{
    return !value || cJSON_IsString(value) ||
           refuse(reader, value->string, "must be text in quotes");
}

static bool check_format(const struct reader *reader, const cJSON *format)
{
    double number = format ? cJSON_GetNumberValue(format) : PRESET_FORMAT;
    if (number > PRESET_FORMAT)
        return refuse(reader, "format",
                      "%g is newer than this celbake, which reads format %d; "
                      "upgrade celbake",
                      number, PRESET_FORMAT);
    return number == PRESET_FORMAT || refuse(reader, "format", "must be %d", PRESET_FORMAT);
}

static const cJSON *first_parent(const cJSON *extends)
{
    return cJSON_IsArray(extends) ? extends->child : extends;
}

static bool check_parents(const struct reader *reader, const cJSON *extends)
{
    int count = 0;
    for (const cJSON *parent = first_parent(extends); parent; parent = parent->next) {
        if (!cJSON_IsString(parent) || !*parent->valuestring)
            return refuse(reader, "extends", "must be a preset's name or path, or a list of them");
        if (++count > LIMIT_LIST_ENTRIES)
            return refuse(reader, "extends", "has more than the limit of %d entries; drop some",
                          LIMIT_LIST_ENTRIES);
    }
    return true;
}

/* The format comes first: a newer one explains whatever else is wrong. */
static bool take_heading(const struct reader *reader, cJSON *json, struct heading *heading)
{
    if (!cJSON_IsObject(json))
        return diag_fail(reader->diag, "%s: is not a preset; that is a JSON object, in { and }",
                         reader->name);
    return take_key(reader, json, "format", &heading->format) &&
           check_format(reader, heading->format) &&
           take_key(reader, json, "$schema", &heading->schema) &&
           check_text(reader, heading->schema) &&
           take_key(reader, json, "description", &heading->description) &&
           check_text(reader, heading->description) &&
           take_key(reader, json, "extends", &heading->extends) &&
           check_parents(reader, heading->extends);
}

static bool merge_settings(const struct reader *reader, const cJSON *json)
{
    struct place root = place_root(&reader->preset->settings);
    return merge_value(reader, &root, json);
}

/* A valid preset is a small tree, whatever the size of its file. Checking each one before its
 * parents are read keeps a long chain from holding many large ones. */
static bool check_settings(const struct reader *reader, const cJSON *json)
{
    struct settings before = reader->preset->settings;
    bool ok = merge_settings(reader, json);
    reader->preset->settings = before;
    return ok;
}

static bool load_parents(const struct load *load, const cJSON *extends)
{
    const struct reader *reader = &load->reader;
    for (const cJSON *parent = first_parent(extends); parent; parent = parent->next) {
        if (++*load->inherited > LIMIT_PRESET_LOADS)
            return refuse(reader, "extends",
                          "loads more than the limit of %d presets; flatten "
                          "them with celbake presets -p",
                          LIMIT_PRESET_LOADS);
        struct load next = {.reader = *reader, .child = load, .inherited = load->inherited};
        if (!load_named(next, parent->valuestring))
            return false;
    }
    return true;
}

static bool keep_description(const struct reader *reader, const cJSON *description)
{
    struct preset *preset = reader->preset;
    preset->description = NULL;
    if (!description)
        return true;
    char *copy = memory_printf(reader->diag, "%s", description->valuestring);
    preset->description = string_list_take(&preset->texts, copy, reader->diag);
    return preset->description != NULL;
}

static bool load_text(const struct load *load, const char *text)
{
    const struct reader *reader = &load->reader;
    struct heading heading = {0};
    cJSON *json = json_parse(text, reader->name, reader->diag);
    bool ok = json && take_heading(reader, json, &heading) &&
              (!heading.extends ||
               (check_settings(reader, json) && load_parents(load, heading.extends))) &&
              merge_settings(reader, json) && keep_description(reader, heading.description);
    cJSON_Delete(heading.extends);
    cJSON_Delete(heading.description);
    cJSON_Delete(heading.schema);
    cJSON_Delete(heading.format);
    cJSON_Delete(json);
    return ok;
}

static bool check_no_cycle(const struct load *load, const char *path)
{
    for (const struct load *child = load->child; child; child = child->child)
        if (child->file.type == FILE_REGULAR &&
            identity_equal(child->file.identity, load->file.identity))
            return refuse(&load->child->reader, "extends",
                          "%.500s would extend itself; break the circle", path);
    return true;
}

static bool record_file(const struct reader *reader, const char *path)
{
    struct string_list *files = &reader->preset->files;
    for (size_t i = 0; i < files->count; i++)
        if (strcmp(files->items[i], path) == 0)
            return true;
    return string_list_add(files, path, reader->diag);
}

/* Puts the preset that asked for a missing one in front of the complaint. */
static bool blame_child(const struct load *load, const struct diag *failure)
{
    struct diag *diag = load->reader.diag;
    if (load->child)
        refuse(&load->child->reader, "extends", "%s", failure->error);
    diag_merge(diag, failure);
    return false;
}

/* A pipe lies in no folder, so the paths in it start from the working one. */
static bool load_file(struct load load, const char *path)
{
    struct diag failure = {0};
    bool is_stdin = path_is_dash(path);
    load.file = is_stdin ? (struct file_status){0} : file_status(path);
    bool is_regular = load.file.type == FILE_REGULAR;
    load.reader.name = file_display_name(path);
    load.reader.neighbour = is_regular ? path : "";
    if (!check_no_cycle(&load, path))
        return false;
    char *text = file_read_text(path, LIMIT_PRESET_BYTES, "a preset", &failure);
    if (!text)
        return blame_child(&load, &failure);
    bool ok = (is_stdin || record_file(&load.reader, path)) && load_text(&load, text);
    free(text);
    return ok;
}

static bool load_builtin(struct load load, const char *name)
{
    struct diag failure = {0};
    const char *text = builtin_find(name, &failure);
    load.reader.name = name;
    return text ? load_text(&load, text) : blame_child(&load, &failure);
}

static bool load_named(struct load load, const char *name)
{
    bool is_file = strchr(name, '/') || strcasecmp(path_extension(name), ".json") == 0 ||
                   (!load.child && path_is_dash(name));
    if (!is_file)
        return load_builtin(load, name);
    char *path = path_beside(load.reader.neighbour, name, load.reader.diag);
    bool ok = path && load_file(load, path);
    free(path);
    return ok;
}

bool preset_load(struct preset *preset, const char *name, struct diag *diag)
{
    int inherited = 0;
    return load_named((struct load){{preset, name, "", diag}, .inherited = &inherited}, name);
}

bool preset_load_text(struct preset *preset, const char *text, const char *name, struct diag *diag)
{
    int inherited = 0;
    return load_text(&(struct load){{preset, name, "", diag}, .inherited = &inherited}, text);
}
