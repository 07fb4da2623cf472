/* Inside preset/: how JSON values get into the settings.
 *
 * A preset is a struct settings, into which each value is checked and stored as
 * it arrives: that is why objects merge and later values win. A number that is unset is a NaN
 * there, until preset_resolve works it out from the others. */
#pragma once

#include <cJSON.h>

#include "base/string_list.h"
#include "preset/preset.h"
#include "preset/table.h"

enum { NO_RULE = -1 };

/* What a rule asks of an input. */
struct rule {
    int parent;                         /* the rule that it stands in, or NO_RULE */
    unsigned kinds;                     /* a bit for each kind of art; 0 for any */
    struct string_list globs;           /* from the working folder; none for any file */
    struct string_list absolute_globs;  /* those with a slash made absolute */
    bool starts_afresh;                 /* it has "extends" */
    struct string_list parents;         /* what that names */
    int first_own_part, first_own_rule; /* those between it and these came from its parents */
};

/* One thing that was said. Parts are kept, to be merged again for an input that a rule matches. */
struct part {
    enum part_kind { PART_OBJECT, PART_ASSIGNMENT, PART_DEFAULTS } kind;
    int rule;      /* or NO_RULE */
    cJSON *object; /* of a PART_OBJECT */
    char *text;    /* KEY=VALUE, or the path that an object's relative paths start beside */
    char *name;    /* for messages, or NULL */
};

struct preset {
    struct settings settings; /* where no rule matches */
    struct part *parts;
    struct rule *rules;
    int part_count, rule_count;
    size_t part_capacity, rule_capacity;
    struct string_list parents; /* what the first preset that was loaded extends, or is */
    char *description;          /* or NULL */
    struct string_list texts;   /* owns the description and the paths in the settings */
    struct string_list files;
};

/* Where values come from. */
struct reader {
    struct preset *preset;
    const char *name;      /* for messages; NULL on the command line */
    const char *neighbour; /* relative paths start beside it */
    struct diag *diag;
    int part;         /* counted from 1 */
    int16_t *writers; /* or NULL; gets `part` at the offset of each setting that is stored */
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

/* Moves from a list to the entry that `digits` name, and adds it if they are the list's length. */
bool merge_enter_list(const struct reader *reader, struct place *place, const char *key,
                      const char *digits);

/* Applies KEY=VALUE. */
bool merge_assignment(const struct reader *reader, const char *assignment);

/* Keeps a copy of a part. */
bool preset_keep_part(struct preset *preset, const struct part *part, struct diag *diag);

/* Takes "files" and "art" out of a rule's object, and returns the number of the new rule, or
 * NO_RULE on failure. */
int rule_add(const struct reader *reader, cJSON *object, int parent);
bool rule_copy(struct rule *copy, const struct rule *rule, struct diag *diag);

/* Whether it, or a rule that it stands in, asks for a kind of art, or for files. */
bool rule_asks_art(const struct preset *preset, int rule);
bool rule_asks_files(const struct preset *preset, int rule);

/* Without the parts and the rules. */
struct preset *preset_copy_settings(const struct preset *preset, struct diag *diag);

/* Merges the parts of these rules, and those of none, into a new preset that has no rules. */
struct preset *preset_replay(const struct preset *preset, const struct rule_set *rules,
                             int16_t *writers, struct diag *diag);

/* Stores a value that is neither a group nor a list of groups. */
bool value_store(const struct reader *reader, const struct place *place, const cJSON *value);

/* Where such a value keeps the path of a file, or NULL if its type has none. */
char **value_path(const struct setting *setting, void *field);

void value_write(FILE *stream, const struct setting *setting, const void *field);
bool values_are_equal(const struct setting *setting, const void *a, const void *b);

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

/* The text of the built-in preset `name`. */
const char *builtin_find(const char *name, struct diag *diag);
