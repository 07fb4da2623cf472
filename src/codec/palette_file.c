/* Palette files: GIMP's .gpl, JASC's .pal, lists of hexadecimal colours, and images. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "codec/codec.h"
#include "image/palette.h"

enum { LIMIT_PALETTE_BYTES = 16 << 20 };

static const char hex_digits[] = "0123456789abcdefABCDEF";

struct parser {
    const char *name;
    char *rest; /* NULL after the last line */
    int line_number;
    bool has_alpha;  /* a fourth number on a line is one */
    int clear_count; /* of the entries that are left out for that */
    struct palette *palette;
    struct diag *diag;
};

static bool fail(const struct parser *parser, const char *cause)
{
    return diag_fail(parser->diag, "%s: line %d: %s", parser->name, parser->line_number, cause);
}

/* The next line that is not blank, without the space around it, or NULL. */
static char *next_line(struct parser *parser)
{
    while (parser->rest) {
        char *line = parser->rest, *end = line + strcspn(line, "\r\n");
        parser->rest = *end ? end + 1 + (end[0] == '\r' && end[1] == '\n') : NULL;
        parser->line_number++;
        while (end > line && isspace((unsigned char)end[-1]))
            end--;
        *end = '\0';
        if (end > line)
            return line + strspn(line, " \t");
    }
    return NULL;
}

static bool starts_with(const char *line, const char *word)
{
    return strncasecmp(line, word, strlen(word)) == 0;
}

/* Reads a whole number up to `most`, and the space after it. */
static bool take_number(char **text, long most, long *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    *number = strtol(*text, text, 10);
    bool is_whole = **text == '\0' || isblank((unsigned char)**text);
    *text += strspn(*text, " \t");
    return is_whole && *number <= most;
}

static bool add_color(struct parser *parser, long red, long green, long blue)
{
    struct palette *palette = parser->palette;
    if (palette->count == LIMIT_PALETTE_COLORS)
        return fail(parser, "past the limit of 256 colours in a palette");
    uint8_t color[3] = {(uint8_t)red, (uint8_t)green, (uint8_t)blue};
    memcpy(palette->colors[palette->count++], color, sizeof color);
    return true;
}

/* What follows the three numbers is a name, or an alpha. A clear entry is no colour. */
static bool add_decimal_color(struct parser *parser, char *line)
{
    long rgb[3], alpha;
    for (int i = 0; i < 3; i++)
        if (!take_number(&line, UINT8_MAX, &rgb[i]))
            return fail(parser, "not a colour; write three numbers from 0 to 255");
    bool is_clear = parser->has_alpha && take_number(&line, 0, &alpha);
    parser->clear_count += is_clear;
    return is_clear || add_color(parser, rgb[0], rgb[1], rgb[2]);
}

static bool parse_gimp(struct parser *parser)
{
    for (char *line; (line = next_line(parser));) {
        bool is_remark = line[0] == '#' || starts_with(line, "Name:") ||
                         starts_with(line, "Columns:") || starts_with(line, "Channels:");
        parser->has_alpha |= starts_with(line, "Channels:") && strstr(line, "RGBA");
        if (!is_remark && !add_decimal_color(parser, line))
            return false;
    }
    return true;
}

static bool parse_jasc(struct parser *parser)
{
    char *line = next_line(parser);
    if (!line || strcmp(line, "0100") != 0)
        return fail(parser, "expected the version, 0100");
    long count;
    line = next_line(parser);
    if (!line || !take_number(&line, INT32_MAX, &count) || *line)
        return fail(parser, "expected the number of colours");
    int count_line = parser->line_number;
    parser->has_alpha = true;
    while ((line = next_line(parser)))
        if (!add_decimal_color(parser, line))
            return false;
    int found = parser->palette->count + parser->clear_count;
    return found == count ||
           diag_fail(parser->diag, "%s: line %d: declares %ld colours, but %d follow", parser->name,
                     count_line, count, found);
}

static bool parse_hex(struct parser *parser, char *line)
{
    for (; line; line = next_line(parser)) {
        line += line[0] == '#';
        if (starts_with(line, "version https://git-lfs"))
            return fail(parser, "a Git LFS pointer, not the palette itself; run git lfs pull");
        if (strlen(line) != 6 || strspn(line, hex_digits) != 6)
            return fail(parser, "not a colour; write six hexadecimal digits, as in ff8800");
        long rgb = strtol(line, NULL, 16);
        if (!add_color(parser, rgb >> 16, rgb >> 8, rgb))
            return false;
    }
    return true;
}

static bool read_text(char *text, size_t size, const char *name, struct palette *palette,
                      struct diag *diag)
{
    if (starts_with(text, "RIFF"))
        return diag_fail(diag, "%s: is a binary RIFF palette; export it as JASC .pal or as .gpl",
                         name);
    if (!file_make_text(text, size, name, "a palette", diag))
        return false;
    struct parser parser = {name, text, .palette = palette, .diag = diag};
    char *line = next_line(&parser);
    if (line && starts_with(line, "GIMP Palette"))
        return parse_gimp(&parser);
    if (line && starts_with(line, "JASC-PAL"))
        return parse_jasc(&parser);
    return parse_hex(&parser, line);
}

struct swatches {
    struct palette_collector collector;
    int width;
};

static bool collect_row(void *context, const uint8_t *row, int y)
{
    (void)y;
    struct swatches *swatches = context;
    return palette_collect(&swatches->collector, (const uint32_t *)row, swatches->width, false);
}

/* The visible colours, in the order in which they first appear. */
static bool read_image(char *bytes, size_t size, const char *name, struct palette *palette,
                       struct diag *diag)
{
    struct row_source *source = codec_open_bytes(bytes, size, name, diag);
    if (!source)
        return false;
    struct swatches swatches = {.width = source->width};
    bool ok = source_each_row(source, collect_row, &swatches, diag);
    source_close(source);
    *palette = swatches.collector.palette;
    if (swatches.collector.overflows)
        return diag_fail(diag, "%s: past the limit of 256 colours in a palette", name);
    return ok;
}

bool codec_read_palette(const char *path, struct palette *palette, struct diag *diag)
{
    *palette = (struct palette){0};
    const char *name = file_display_name(path);
    size_t size;
    char *bytes = file_read(path, LIMIT_PALETTE_BYTES, "a palette", &size, diag);
    if (!bytes)
        return false;
    bool ok =
        (starts_with(bytes, "\x89PNG") ? read_image : read_text)(bytes, size, name, palette, diag);
    free(bytes);
    return ok &&
           (palette->count > 0 || diag_fail(diag, "%s: has no colours; a palette needs one", name));
}
