#include "cli/page/command.h"

#include <string.h>

#include "cli/shell.h"

void command_write_option(FILE *stream, const char *flag, const char *value)
{
    if (!value)
        return;
    fprintf(stream, " %s ", flag);
    shell_write_word(stream, value);
}

static void write_as_given(FILE *stream, const struct option_info *option,
                           const struct options *options)
{
    const void *field = (const char *)options + option->offset;
    const struct words *words = field;
    char flag[40] = {'-', option->letter};
    if (!option->letter)
        snprintf(flag, sizeof flag, "--%s", option->name);
    if (option->kind == OPTION_FLAG && *(const bool *)field)
        fprintf(stream, " %s", flag);
    else if (option->kind == OPTION_NUMBER && *(const int *)field)
        fprintf(stream, " %s %d", flag, *(const int *)field);
    else if (option->kind == OPTION_TEXT)
        command_write_option(stream, flag, *(const char *const *)field);
    for (int i = 0; option->kind == OPTION_WORDS && i < words->count; i++)
        command_write_option(stream, flag, words->items[i]);
}

static bool changes_no_pixel(const struct option_info *option)
{
    return option_is_for(option, COMMAND_DIFF) &&
           option->offset != offsetof(struct options, atlas) &&
           option->offset != offsetof(struct options, no_discover);
}

/* `celbake presets` takes just the options that make up a preset, and --art. */
static bool is_of_look(const struct option_info *option)
{
    return option_is_for(option, COMMAND_PRESETS) &&
           option->offset != offsetof(struct options, art);
}

static void write_options(FILE *stream, const struct options *options, bool of_look)
{
    for (const struct option_info *option = option_table; option->name; option++)
        if (option_is_for(option, options->command) && option_is_for(option, COMMAND_RENDER) &&
            is_of_look(option) == of_look && (of_look || !changes_no_pixel(option)))
            write_as_given(stream, option, options);
}

void command_write_inputs(FILE *stream, const struct options *options)
{
    for (int i = 0; i < options->operands.count; i++) {
        const char *path = options->operands.items[i];
        bool is_ambiguous = path[0] == '-';
        for (int command = 0; command < COMMAND_COUNT; command++)
            is_ambiguous |= strcmp(path, command_table[command].name) == 0;
        fputs(is_ambiguous ? " ./" : " ", stream);
        shell_write_word(stream, path);
    }
    write_options(stream, options, false);
}

void command_write_look(FILE *stream, const struct options *options)
{
    write_options(stream, options, true);
}
