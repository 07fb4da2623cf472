/* Walking the settings of one preset by the rows of the table. */
#include <string.h>

#include "preset/merge.h"

struct place place_root(struct settings *settings)
{
    return (struct place){.setting = &settings_root, .base = (char *)settings};
}

/* The table's names are short and at most three deep, so a key always fits. */
static void extend_key(struct place *place, const char *part)
{
    char *end = strchr(place->key, '\0');
    if (end != place->key)
        *end++ = '.';
    memcpy(end, part, strlen(part) + 1);
}

struct place place_member(const struct place *parent, const struct setting *member)
{
    struct place place = *parent;
    place.setting = member;
    place.is_entry = false;
    extend_key(&place, member->name);
    return place;
}

struct place place_entry(const struct place *list, int index)
{
    char number[sizeof "-2147483648"];
    struct place place = *list;
    place.base += (size_t)index * list->setting->size;
    place.is_entry = true;
    snprintf(number, sizeof number, "%d", index);
    extend_key(&place, number);
    return place;
}

char **value_path(const struct setting *setting, void *field)
{
    if (setting->type == SETTING_PATTERN)
        return &((struct pattern *)field)->path;
    if (setting->type == SETTING_PALETTE)
        return &((struct palette_choice *)field)->path;
    return setting->type == SETTING_PATH ? field : NULL;
}
