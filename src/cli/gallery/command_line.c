#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/buffer.h"
#include "base/os/files.h"
#include "base/path.h"
#include "cli/gallery/gallery.h"
#include "cli/page/command.h"

enum { STEM_BYTES = 40 };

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
    fputs(format_written_as(card->styles->by_kind->settings.encode.format)->extensions[0], stream);
}

bool gallery_has_files(const struct gallery *gallery)
{
    const struct input *input = &gallery->preview.input;
    bool has = !input->atlas_path || file_is_lasting(input->atlas_path);
    for (int role = 0; role < MAP_ROLE_COUNT; role++)
        has &= !input->maps[role] || file_is_lasting(input->maps[role]);
    return has;
}

char *gallery_command(const struct gallery *gallery, const struct card *card, struct diag *diag)
{
    bool is_whole = gallery_has_files(gallery);
    struct buffer command;
    if (!buffer_open(&command, diag))
        return NULL;
    if (is_whole) {
        fputs("celbake", command.stream);
        command_write_inputs(command.stream, gallery->options);
    }
    command_write_option(command.stream, "-p", card->preset_name);
    command_write_look(command.stream, gallery->options);
    for (int i = 0; i < MAX_AXES; i++)
        command_write_option(command.stream, "-s", card->assignments[i]);
    if (is_whole)
        write_output(command.stream, gallery, card);
    if (!buffer_close(&command, diag))
        return NULL;
    return is_whole ? command.bytes : memmove(command.bytes, command.bytes + 1, command.size);
}
