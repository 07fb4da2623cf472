/* The command line: one table of commands and one of options, which give the parser, --help and
 * the shell completions. */
#pragma once

#include "base/string_list.h"

enum command {
    COMMAND_RENDER,
    COMMAND_DIFF,
    COMMAND_PRESETS,
    COMMAND_IMPORT,
    COMMAND_GALLERY,
    COMMAND_TUNE,
    COMMAND_SCHEMA,
    COMMAND_COUNT,
};

struct words {
    const char **items;
    int count;
    size_t capacity;
};

/* What is not given is NULL, 0 or false. The strings are those of argv. */
struct options {
    enum command command;
    char **arguments; /* all that follow the command, up to NULL */
    struct words operands;
    struct string_list wildcard_matches; /* those of them that are not in argv */
    struct words presets, sets, maps, animations, variations, layers;
    const char *output, *normal, *depth, *grid, *cells, *atlas, *pad, *art, *tag, *fps, *shrink,
        *zoom;
    const char *files_from, *base, *depfile, *material, *max_pixels, *report, *completions;
    const char *mask;
    int port;
    bool no_open;
    int steps, threads, tolerance;
    bool no_discover, null_separated, dry_run, json, quiet, verbose, help, version;
    bool force, sync, changes;
    bool exact, update, prune;
};

struct command_info {
    const char *name, *operands, *summary;
    int min_operands, max_operands;
    const char *example;
};

enum option_kind { OPTION_FLAG, OPTION_TEXT, OPTION_NUMBER, OPTION_WORDS };

/* What a shell offers as an option's value. */
enum offer {
    OFFER_NOTHING,
    OFFER_FILE,
    OFFER_FOLDER,
    OFFER_PRESET,
    OFFER_SETTING,
    OFFER_CHOICE,
    OFFER_CHOICE_AND_FILE /* one of the choices, and then a file */
};

struct option_info {
    const char *name;
    char letter; /* or 0 */
    enum option_kind kind;
    const char *value; /* what --help calls it; NULL for a flag */
    size_t offset;     /* in struct options */
    unsigned commands; /* a bit for each that takes it */
    enum offer offer;
    const char *help;
    const char *choices; /* of an OFFER_CHOICE, between spaces */
    int min, max;        /* of an OPTION_NUMBER */
};

extern const struct command_info command_table[COMMAND_COUNT];
extern const struct option_info option_table[]; /* ends at a row with no name */

INLINE bool option_is_for(const struct option_info *option, enum command command)
{
    return option->commands >> command & 1;
}

/* `argv` starts after the program's name. Free the options even if this fails. */
bool options_parse(struct options *options, int argc, char **argv, struct diag *diag);

void options_free(struct options *options);
