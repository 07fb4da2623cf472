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

void settings_each(const char *index, setting_visitor *visit, void *context)
{
    for (const struct setting *top = settings_root.members; top->name; top++) {
        visit(top->name, top, context);
        for (const struct setting *row = top->members; row && row->name; row++) {
            char key[SETTING_KEY_BYTES];
            if (top->type == SETTING_LIST)
                snprintf(key, sizeof key, "%s.%s.%s", top->name, index, row->name);
            else
                snprintf(key, sizeof key, "%s.%s", top->name, row->name);
            visit(key, row, context);
        }
    }
}
