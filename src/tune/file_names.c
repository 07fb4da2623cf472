#include "tune/file_names.h"

#include <string.h>

#include "preset/preset.h"
#include "preset/table.h"

struct walk {
    file_name_visitor *visit;
    void *context;
    struct diag *diag;
};

static bool is_built_in(const char *name)
{
    for (int i = 0; preset_builtin_name(i); i++)
        if (strcmp(preset_builtin_name(i), name) == 0)
            return true;
    return false;
}

/* Any other string is one of its words, or a mistake that loading will name. */
static bool names_file(const struct setting *setting, const cJSON *value)
{
    return cJSON_IsString(value) && setting_takes_path(setting) &&
           (!setting->words || strpbrk(value->valuestring, "./\\"));
}

static bool walk_members(const struct walk *walk, const struct setting *parent, cJSON *object);

static bool walk_value(const struct walk *walk, const struct setting *setting, cJSON *value)
{
    if (!setting->members)
        return !names_file(setting, value) || walk->visit(value, walk->context, walk->diag);
    if (setting->type != SETTING_LIST)
        return walk_members(walk, setting, value);
    for (cJSON *entry = value->child; entry; entry = entry->next)
        if (!walk_members(walk, setting, entry))
            return false;
    return true;
}

static bool walk_parents(const struct walk *walk, cJSON *value)
{
    if (cJSON_IsString(value))
        return is_built_in(value->valuestring) || walk->visit(value, walk->context, walk->diag);
    for (cJSON *parent = value->child; parent; parent = parent->next)
        if (!walk_parents(walk, parent))
            return false;
    return true;
}

static bool walk_members(const struct walk *walk, const struct setting *parent, cJSON *object)
{
    bool ok = true;
    for (cJSON *item = cJSON_IsObject(object) ? object->child : NULL; ok && item;
         item = item->next) {
        const struct setting *member = setting_member(parent, item->string);
        if (member)
            ok = walk_value(walk, member, item);
        else if (strcmp(item->string, "extends") == 0)
            ok = walk_parents(walk, item);
        else if (strcmp(item->string, "rules") == 0)
            for (cJSON *rule = item->child; ok && rule; rule = rule->next)
                ok = walk_members(walk, parent, rule);
    }
    return ok;
}

bool file_names_each(cJSON *preset, file_name_visitor *visit, void *context, struct diag *diag)
{
    return walk_members(&(struct walk){visit, context, diag}, &settings_root, preset);
}
