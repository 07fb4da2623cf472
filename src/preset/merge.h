/* Inside preset/: how JSON values get into the settings.
 *
 * A preset keeps no JSON. It is a struct settings, into which each value is checked and stored as
 * it arrives: that is why objects merge and later values win. A number that is unset is a NaN
 * there, until preset_resolve works it out from the others. */
#pragma once

#include <cJSON.h>

#include "base/string_list.h"
#include "preset/preset.h"
#include "preset/table.h"

struct preset {
    struct settings settings;
    char *description;        /* or NULL */
    struct string_list texts; /* owns the description and the paths in the settings */
    struct string_list files;
};

/* Where values come from. */
struct reader {
    struct preset *preset;
    const char *name;      /* for messages; NULL on the command line */
    const char *neighbour; /* relative paths start beside it */
    struct diag *diag;
};

/* One setting of one preset. */
struct place {
    const struct setting *setting;
    char *base;    /* what the setting's offset counts from */
    bool is_entry; /* one object of the list `setting` */
    char key[SETTING_KEY_BYTES];
};

INLINE void *place_field(const struct place *place)
{
    return place->base + place->setting->offset;
}

INLINE bool place_is_list(const struct place *place)
{
    return place->setting->type == SETTING_LIST && !place->is_entry;
}

INLINE int *place_count(const struct place *list)
{
    return (int *)(void *)(list->base + list->setting->count_offset);
}

struct place place_root(struct settings *settings);
struct place place_member(const struct place *parent, const struct setting *member);
struct place place_entry(const struct place *list, int index);

/* Gives each member of an object its default. */
bool merge_defaults(const struct reader *reader, const struct place *object);

/* Adds an entry of defaults to a list. */
bool merge_append(const struct reader *reader, const struct place *list);

/* Merges in a value of any kind. */
bool merge_value(const struct reader *reader, const struct place *place, const cJSON *value);

/* The same for text that is JSON, or else a string. */
bool merge_text(const struct reader *reader, const struct place *place, const char *text);

/* Stores a value that is neither a group nor a list of groups. */
bool value_store(const struct reader *reader, const struct place *place, const cJSON *value);

/* The refusals all return false. This one says "NAME: KEY: " and the rest. */
PRINTF_LIKE(3, 4)
bool refuse(const struct reader *reader, const char *key, const char *format, ...);

/* Says why the value will not do, as in "is not allowed", and what would. */
bool refuse_value(const struct reader *reader, const struct place *place, const cJSON *value,
                  const char *why);

/* Says that `parent` has no member `name`, and which key was meant. `rest` is what followed the
 * name in a dotted key, with its dot. */
bool refuse_key(const struct reader *reader, const struct place *parent, const char *name,
                const char *rest);

/* Merges in the text of a whole preset, which messages call `name`. */
bool preset_load_text(struct preset *preset, const char *text, const char *name, struct diag *diag);

/* The text of the built-in preset `name`. */
const char *builtin_find(const char *name, struct diag *diag);
