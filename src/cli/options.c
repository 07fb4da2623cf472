/* The parser. getopt_long() would take a prefix for a whole name, so that a new option could break
 * a script, and it suggests nothing. */
#include "cli/options.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/nearest.h"
#include "base/os/names.h"

struct parser {
    struct options *options;
    char **next, **end;
};

static bool add_word(struct words *words, const char *word, struct diag *diag)
{
    if (!memory_reserve(&words->items, &words->capacity, words->count + 1, sizeof word, diag))
        return false;
    words->items[words->count++] = word;
    return true;
}

/* A pattern that matches nothing stays as it is, as in a shell. */
static bool add_operand(struct options *options, const char *word, struct diag *diag)
{
    struct string_list *matches = &options->wildcard_matches;
    size_t first = matches->count;
    bool ok = names_expand_wildcards(word, matches, diag);
    for (size_t i = first; ok && i < matches->count; i++)
        ok = add_word(&options->operands, matches->items[i], diag);
    return ok && (matches->count > first || add_word(&options->operands, word, diag));
}

static bool store_number(const struct option_info *option, const char *value, int *field,
                         struct diag *diag)
{
    char *end;
    long number = strtol(value, &end, 10);
    if (!isdigit((unsigned char)*value) || *end || number < option->min || number > option->max)
        return diag_fail(diag, "--%s: \"%s\" is not a whole number from %d to the limit of %d",
                         option->name, value, option->min, option->max);
    *field = (int)number;
    return true;
}

/* `value` is what was attached to the option, or NULL. */
static bool store(struct parser *parser, const struct option_info *option, const char *value,
                  struct diag *diag)
{
    void *field = (char *)parser->options + option->offset;
    if (option->kind == OPTION_FLAG) {
        *(bool *)field = true;
        return !value || diag_fail(diag, "--%s: takes no value", option->name);
    }
    if (!value && parser->next < parser->end)
        value = *parser->next++;
    if (!value || !*value)
        return diag_fail(diag, "--%s: needs a value: %s", option->name, option->value);
    if (option->kind == OPTION_NUMBER)
        return store_number(option, value, field, diag);
    if (option->kind == OPTION_WORDS)
        return add_word(field, value, diag);
    *(const char **)field = value;
    return true;
}

/* By its name or, if that is NULL, by its letter. */
static const struct option_info *find_option(enum command command, const char *name, char letter)
{
    for (const struct option_info *option = option_table; option->name; option++)
        if (option_is_for(option, command) &&
            (name ? strcmp(option->name, name) == 0 : option->letter == letter))
            return option;
    return NULL;
}

/* `typed` is a long name, or a single letter. */
static bool refuse_option(enum command command, const char *dashes, const char *typed,
                          struct diag *diag)
{
    const char *own = command_table[command].name;
    for (enum command other = 0; other < COMMAND_COUNT; other++)
        if (find_option(other, dashes[1] ? typed : NULL, *typed))
            return diag_fail(diag, "%s%s: is an option of %s, not of %s; see celbake %s --help",
                             dashes, typed, command_table[other].name, own, own);
    struct nearest search = {.typed = typed};
    for (const struct option_info *option = option_table; option->name; option++)
        if (dashes[1] && option_is_for(option, command))
            nearest_consider(&search, option->name);
    if (search.best)
        return diag_fail(diag, "--%s: no such option; did you mean --%s?", typed, search.best);
    return diag_fail(diag, "%s%s: no such option; see celbake %s --help", dashes, typed, own);
}

static bool parse_long(struct parser *parser, const char *word, struct diag *diag)
{
    char name[80];
    size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const struct option_info *option = find_option(parser->options->command, name, 0);
    if (!option)
        return refuse_option(parser->options->command, "--", name, diag);
    return store(parser, option, word[length] ? word + length + 1 : NULL, diag);
}

static bool parse_letters(struct parser *parser, const char *letters, struct diag *diag)
{
    enum command command = parser->options->command;
    if (find_option(command, letters, 0)) /* -preset is not -p reset */
        return diag_fail(diag, "-%s: needs two dashes; write --%s", letters, letters);
    for (; *letters; letters++) {
        const struct option_info *option = find_option(command, NULL, *letters);
        if (!option)
            return refuse_option(command, "-", (char[]){*letters, '\0'}, diag);
        if (option->kind != OPTION_FLAG)
            return store(parser, option, letters[1] ? letters + 1 : NULL, diag);
        store(parser, option, NULL, diag);
    }
    return true;
}

static void take_command(struct parser *parser)
{
    for (enum command command = 0; parser->next < parser->end && command < COMMAND_COUNT; command++)
        if (strcmp(*parser->next, command_table[command].name) == 0) {
            parser->options->command = command;
            parser->next++;
            return;
        }
}

static bool check_operands(const struct options *options, struct diag *diag)
{
    const struct command_info *command = &command_table[options->command];
    int count = options->operands.count;
    if (options->help || options->version ||
        (count >= command->min_operands && count <= command->max_operands))
        return true;
    return diag_fail(diag, "%s: too %s arguments; write celbake %s%s%s", command->name,
                     count < command->min_operands ? "few" : "many", command->name,
                     *command->operands ? " " : "", command->operands);
}

bool options_parse(struct options *options, int argc, char **argv, struct diag *diag)
{
    struct parser parser = {options, argv, argv + argc};
    bool ok = true, options_ended = false;
    *options = (struct options){.command = COMMAND_RENDER};
    take_command(&parser);
    options->arguments = parser.next;
    while (ok && parser.next < parser.end) {
        const char *word = *parser.next++;
        if (options_ended || word[0] != '-' || word[1] == '\0')
            ok = add_operand(options, word, diag);
        else if (word[1] != '-')
            ok = parse_letters(&parser, word + 1, diag);
        else if (word[2] != '\0')
            ok = parse_long(&parser, word + 2, diag);
        else
            options_ended = true;
    }
    return ok && check_operands(options, diag);
}

void options_free(struct options *options)
{
    free(options->operands.items);
    string_list_free(&options->wildcard_matches);
    for (const struct option_info *option = option_table; option->name; option++) {
        if (option->kind != OPTION_WORDS)
            continue;
        struct words *words = (void *)((char *)options + option->offset);
        free(words->items);
        words->items = NULL; /* rows for different commands may share a field */
    }
}
