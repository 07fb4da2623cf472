/* The settings table. Parsing, range checks, --set, --animate, printing, help, the schema and
 * shell completions all walk it, so a new setting is one row in settings/ and its use. */
#pragma once

#include <stdio.h>

#include "base/common.h"

enum setting_type {
    SETTING_GROUP, /* an object of `members` */
    SETTING_LIST,  /* a list of such objects */
    SETTING_FLAG,
    SETTING_NUMBER,
    SETTING_INTEGER,
    SETTING_CHOICE,
    SETTING_COLOR,
    SETTING_OPTIONAL_COLOR,
    SETTING_LENGTH,
    SETTING_AUTO_LENGTH,
    SETTING_INTERVAL,
    SETTING_ANGLES,
    SETTING_EXTENT,
    SETTING_NAME,
    SETTING_PATH,
    SETTING_PATTERN,
    SETTING_PALETTE,
};

enum {
    SETTING_KEY_BYTES = 48,
    SETTING_PHRASE_BYTES = 192,
    LIMIT_SHARE_PERCENT = 10000,
    LIMIT_ON_PAPER = 10000, /* millimetres, or lines to an inch */
    PRESET_FORMAT = 1,
};

struct setting {
    const char *name; /* the last part of its key */
    enum setting_type type;
    bool is_pitch;            /* a length that may also be given in lines to an inch */
    size_t offset;            /* in struct settings; within a list, of the first entry's field */
    size_t size;              /* of its field, or of a list's entry */
    const char *initial;      /* as --set takes it; NULL if it starts unset, and null unsets it */
    double min, max;          /* of a number, a length's pixels, or a list's entries */
    const char *const *words; /* those that it takes, in its enum's order, ended by NULL */
    const struct setting *members; /* ended by a row without a name */
    size_t count_offset;           /* of a list */
    const char *help;
};

/* The group that holds all settings. */
extern const struct setting settings_root;

typedef void setting_visitor(const char *key, const struct setting *setting, void *context);

/* Visits every row in order, a group or list before its members. `index` stands in the keys for
 * the number of a list's entry: "0" gives lights.0.azimuth. */
void settings_each(const char *index, setting_visitor *visit, void *context);

/* The member of a group or list with this name, or NULL. */
const struct setting *setting_member(const struct setting *parent, const char *name);

/* Whether its value may name a file. */
bool setting_takes_path(const struct setting *setting);

/* Says what it takes, as in "a number from 0 to 1". */
void setting_describe(const struct setting *setting, char phrase[SETTING_PHRASE_BYTES]);

/* Writes every setting with its default, its values and its help, in 80 columns. */
void settings_write_help(FILE *stream);

/* Writes the JSON Schema of a preset. */
void settings_write_schema(FILE *stream);
