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
    bool is_first, is_file; /* it starts the preset; it is not built in */
    int rule;               /* that it stands in, or NO_RULE */
    bool is_rule;           /* it is that rule itself, and not a preset that the rule extends */
    int *inherited;         /* how many loads the whole chain has asked for */
};

/* The keys of a preset that are not settings, taken out of its JSON. Each may be NULL. */
struct heading {
    cJSON *format, *schema, *description, *extends, *rules;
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
    return extends && cJSON_IsArray(extends) ? extends->child : extends;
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

static bool check_rules(const struct reader *reader, const cJSON *rules)
{
    bool ok = !rules || cJSON_IsArray(rules);
    for (const cJSON *rule = ok && rules ? rules->child : NULL; rule; rule = rule->next)
        ok &= cJSON_IsObject(rule);
    return ok || refuse(reader, "rules", "must be a list of objects, in [{ and }]");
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
           check_parents(reader, heading->extends) &&
           take_key(reader, json, "rules", &heading->rules) && check_rules(reader, heading->rules);
}

static bool merge_settings(const struct load *load, cJSON *json)
{
    const struct reader *reader = &load->reader;
    struct place root = place_root(&reader->preset->settings);
    struct part part = {PART_OBJECT, load->rule, json, (char *)reader->neighbour,
                        (char *)reader->name};
    return merge_value(reader, &root, json) &&
           preset_keep_part(reader->preset, &part, reader->diag);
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
        struct load next = {
            .reader = *reader, .child = load, .rule = load->rule, .inherited = load->inherited};
        if (!load_named(next, parent->valuestring))
            return false;
    }
    if (load->is_rule) {
        reader->preset->rules[load->rule].first_own_part = reader->preset->part_count;
        reader->preset->rules[load->rule].first_own_rule = reader->preset->rule_count;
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

static bool load_object(const struct load *load, cJSON *json);

/* A rule is merged here only to be checked. It counts when an input is known to match it. */
static bool load_rule(const struct load *load, cJSON *json)
{
    const struct reader *reader = &load->reader;
    struct preset *preset = reader->preset;
    struct load inner = *load;
    inner.is_rule = true;
    inner.rule = rule_add(reader, json, load->rule);
    struct settings *before =
        inner.rule != NO_RULE ? memory_alloc(1, sizeof *before, reader->diag) : NULL;
    if (!before)
        return false;
    *before = preset->settings;
    struct place root = place_root(&preset->settings);
    bool ok = (!preset->rules[inner.rule].starts_afresh ||
               (merge_defaults(reader, &root) &&
                preset_keep_part(preset, &(struct part){PART_DEFAULTS, .rule = inner.rule},
                                 reader->diag))) &&
              load_object(&inner, json);
    preset->settings = *before;
    free(before);
    return ok;
}

static bool load_object(const struct load *load, cJSON *json)
{
    const struct reader *reader = &load->reader;
    struct heading heading = {0};
    bool ok = take_heading(reader, json, &heading) && load_parents(load, heading.extends) &&
              merge_settings(load, json) &&
              (load->rule != NO_RULE || keep_description(reader, heading.description));
    for (cJSON *rule = ok && heading.rules ? heading.rules->child : NULL; ok && rule;
         rule = rule->next)
        ok = load_rule(load, rule);
    cJSON_Delete(heading.rules);
    cJSON_Delete(heading.extends);
    cJSON_Delete(heading.description);
    cJSON_Delete(heading.schema);
    cJSON_Delete(heading.format);
    return ok;
}

/* Counts the values in a tree, up to a few more than `most`. */
static int count_values(const cJSON *json, int most)
{
    int count = 1;
    for (const cJSON *item = json->child; item && count <= most; item = item->next)
        count += count_values(item, most - count);
    return count;
}

/* Each preset of a chain is held while its parents load, and a tree is far larger than its text. */
static bool check_size(const struct reader *reader, const cJSON *json)
{
    enum { MOST_VALUES = 20000 };
    return !cJSON_GetObjectItemCaseSensitive(json, "extends") ||
           count_values(json, MOST_VALUES) <= MOST_VALUES ||
           diag_fail(reader->diag, "%s: has more than the limit of 20,000 values", reader->name);
}

static bool load_text(const struct load *load, const char *text)
{
    cJSON *json = json_parse(text, load->reader.name, load->reader.diag);
    bool ok = json && check_size(&load->reader, json) && load_object(load, json);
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
    load.is_file = true;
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

/* The list that this preset belongs in, if preset_write_changes() is to name it, or NULL. */
static struct string_list *parents_for(const struct load *load, bool is_file)
{
    struct preset *preset = load->reader.preset;
    const struct load *child = load->child;
    if (child && child->is_rule)
        return &preset->rules[child->rule].parents;
    bool is_first_parent = child ? child->is_first && child->is_file : load->is_first && !is_file;
    return is_first_parent ? &preset->parents : NULL;
}

static bool load_named(struct load load, const char *name)
{
    bool is_file = strchr(name, '/') || strcasecmp(path_extension(name), ".json") == 0 ||
                   (!load.child && path_is_dash(name));
    char *path = path_beside(is_file ? load.reader.neighbour : "", name, load.reader.diag);
    struct string_list *parents = parents_for(&load, is_file);
    bool ok = path && (!parents || string_list_add(parents, path, load.reader.diag)) &&
              (is_file ? load_file(load, path) : load_builtin(load, name));
    free(path);
    return ok;
}

bool preset_load(struct preset *preset, const char *name, struct diag *diag)
{
    int inherited = 0;
    struct load load = {{preset, name, "", .diag = diag},
                        .is_first = preset->part_count == 0,
                        .rule = NO_RULE,
                        .inherited = &inherited};
    return load_named(load, name);
}

bool preset_load_text(struct preset *preset, const char *text, const char *name, struct diag *diag)
{
    int inherited = 0;
    struct load load = {{preset, name, name, .diag = diag},
                        .is_first = preset->part_count == 0,
                        .is_file = true,
                        .rule = NO_RULE,
                        .inherited = &inherited};
    return load_text(&load, text);
}
