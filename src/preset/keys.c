/* Finding rows of the settings table, and walking it. */
#include "preset/table.h"

#include <string.h>

const struct setting *setting_member(const struct setting *parent, const char *name)
{
    for (const struct setting *row = parent->members; row && row->name; row++)
        if (row->name[0] == name[0] && strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

bool setting_takes_path(const struct setting *setting)
{
    return setting->type == SETTING_PATH || setting->type == SETTING_PATTERN ||
           setting->type == SETTING_PALETTE;
}

static void visit_members(const struct setting *parent, const char *prefix, const char *index,
                          setting_visitor *visit, void *context)
{
    for (const struct setting *row = parent->members; row && row->name; row++) {
        char key[SETTING_KEY_BYTES];
        int length = snprintf(key, sizeof key, "%s%s", prefix, row->name);
        visit(key, row, context);
        snprintf(key + length, sizeof key - (size_t)length,
                 row->type == SETTING_LIST ? ".%s." : ".", index);
        visit_members(row, key, index, visit, context);
    }
}

void settings_each(const char *index, setting_visitor *visit, void *context)
{
    visit_members(&settings_root, "", index, visit, context);
}
