#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/buffer.h"
#include "base/path.h"
#include "cli/gallery/gallery.h"
#include "cli/shell.h"

enum { STEM_BYTES = 40 };

static void write_option(FILE *stream, const char *flag, const char *value)
{
    if (!value)
        return;
    fprintf(stream, " %s ", flag);
    shell_write_word(stream, value);
}

static void write_each(FILE *stream, const char *flag, const struct words *words)
{
    for (int i = 0; i < words->count; i++)
        write_option(stream, flag, words->items[i]);
}

static void write_input(FILE *stream, const char *path)
{
    bool is_ambiguous = path[0] == '-' && path[1];
    for (int i = 0; i < COMMAND_COUNT; i++)
        is_ambiguous |= strcmp(path, command_table[i].name) == 0;
    fputs(is_ambiguous ? " ./" : " ", stream);
    shell_write_word(stream, path);
}

/* Writes at most STEM_BYTES of a stem, and of those only what needs no quotes. */
static void write_plain_stem(FILE *stream, const char *path, const char *otherwise)
{
    const char *name = path_name(path), *end = path_extension(path);
    int count = 0;
    for (const char *c = name; c < end && count < STEM_BYTES; c++)
        if (isalnum((unsigned char)*c) || (count > 0 && strchr("_-", *c))) {
            putc(*c, stream);
            count++;
        }
    fputs(count ? "" : otherwise, stream);
}

/* A value never goes into the name: hero-normal.png would be taken for a map, or replace one. */
static void write_output(FILE *stream, const struct gallery *gallery, const struct card *card)
{
    fputs(" -o ", stream);
    write_plain_stem(stream, gallery->options->operands.items[0], "baked");
    if (gallery->options->variations.count == 0)
        fprintf(stream, "-%s", card->preset_name);
    else
        fprintf(stream, "-look%td", card - gallery->cards + 1);
    fputs(format_written_as(card->style.settings.encode.format)->extensions[0], stream);
}

static void write_command(FILE *stream, const struct gallery *gallery, const struct card *card)
{
    const struct options *options = gallery->options;
    fputs("celbake", stream);
    write_input(stream, options->operands.items[0]);
    write_option(stream, "-n", options->normal);
    write_option(stream, "-z", options->depth);
    write_each(stream, "--map", &options->maps);
    fputs(options->no_discover ? " --no-discover" : "", stream);
    write_option(stream, "--atlas", options->atlas);
    write_option(stream, "--grid", options->grid);
    write_option(stream, "--cells", options->cells);
    write_option(stream, "--pad", options->pad);
    write_option(stream, "-p", card->preset_name);
    write_each(stream, "-p", &options->presets);
    write_each(stream, "-s", &options->sets);
    for (int i = 0; i < MAX_AXES; i++)
        write_option(stream, "-s", card->assignments[i]);
    write_output(stream, gallery, card);
}

char *gallery_command(const struct gallery *gallery, const struct card *card, struct diag *diag)
{
    struct buffer command;
    if (!buffer_open(&command, diag))
        return NULL;
    write_command(command.stream, gallery, card);
    return buffer_close(&command, diag) ? command.bytes : NULL;
}
