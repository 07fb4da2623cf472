/* The settings table in words, for --help, messages and the schema. */
#include "preset/table.h"

#include <stdarg.h>
#include <string.h>

enum { HELP_COLUMNS = 80, HELP_INDENT = 6 };

PRINTF_LIKE(2, 3) static void append(char phrase[SETTING_PHRASE_BYTES], const char *format, ...)
{
    size_t length = strlen(phrase);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase + length, SETTING_PHRASE_BYTES - length, format, arguments);
    va_end(arguments);
}

/* A setting that takes words may take something else too, which then ends the series. */
static void append_words(const struct setting *setting, char phrase[SETTING_PHRASE_BYTES])
{
    bool only_words = setting->type == SETTING_FLAG || setting->type == SETTING_CHOICE;
    for (const char *const *word = setting->words; word && *word; word++) {
        const char *joint = only_words ? ", " : word[1] ? ", " : ", or ";
        if (only_words && (!word[1] || !word[2]))
            joint = word[1] ? " or " : "";
        append(phrase, "%s%s", *word, joint);
    }
}

void setting_describe(const struct setting *setting, char phrase[SETTING_PHRASE_BYTES])
{
    double min = setting->min, max = setting->max;
    phrase[0] = '\0';
    append_words(setting, phrase);
    switch (setting->type) {
    case SETTING_FLAG:
    case SETTING_CHOICE:
        break;
    case SETTING_GROUP:
        append(phrase, "an object of settings, in { and }");
        break;
    case SETTING_LIST:
        append(phrase, "a list of %g to %g objects", min, max);
        break;
    case SETTING_NUMBER:
    case SETTING_INTEGER:
        append(phrase, "a %snumber from %.10g to %.10g",
               setting->type == SETTING_INTEGER ? "whole " : "", min, max);
        break;
    case SETTING_COLOR:
    case SETTING_OPTIONAL_COLOR:
        append(phrase, "a colour: \"#rgb\", \"#rrggbb\" or [r, g, b] from 0 to 1");
        break;
    case SETTING_LENGTH:
    case SETTING_AUTO_LENGTH:
        append(phrase, "a length: %.10g to %.10g pixels, a percentage such as \"1%%+2\", or %s",
               min, max, setting->is_pitch ? "\"0.4mm\" or \"60lpi\"" : "\"0.3mm\"");
        break;
    case SETTING_INTERVAL:
        append(phrase, "[low, high], two rising numbers from %.10g to %.10g", min, max);
        break;
    case SETTING_ANGLES:
        append(phrase, "[x, y, z], three angles from %g to %g degrees", min, max);
        break;
    case SETTING_EXTENT:
        append(phrase, "\"WxH\", two whole numbers from %g to %g", min, max);
        break;
    case SETTING_NAME:
        append(phrase, "a colour, an index, or a name of up to 127 bytes");
        break;
    case SETTING_PATH:
    case SETTING_PATTERN:
        append(phrase, "an image file");
        break;
    case SETTING_PALETTE:
        append(
            phrase,
            "a number from %g to %g, a list of 1 to %d colours, or a .gpl, .hex, .pal or .png file",
            setting->min, setting->max, LIMIT_PALETTE_COLORS);
        break;
    }
}

static void write_paragraph(FILE *stream, const char *text)
{
    while (*text) {
        int length = (int)strlen(text);
        if (length > HELP_COLUMNS - HELP_INDENT) {
            int space = HELP_COLUMNS - HELP_INDENT;
            while (space > 0 && text[space] != ' ')
                space--;
            length = space ? space : length;
        }
        fprintf(stream, "%*s%.*s\n", HELP_INDENT, "", length, text);
        text += length + (text[length] == ' ');
    }
}

static void write_row(const char *key, const struct setting *setting, void *stream)
{
    if (setting->members) {
        fprintf(stream, "\n%s: %s\n", key, setting->help);
        if (setting->initial)
            fprintf(stream, "  %s=%s\n", key, setting->initial);
        return;
    }
    char phrase[SETTING_PHRASE_BYTES], text[SETTING_PHRASE_BYTES * 3];
    setting_describe(setting, phrase);
    snprintf(text, sizeof text, "%s Takes %s.", setting->help, phrase);
    fprintf(stream, "  %s=%s\n", key, setting->initial ? setting->initial : "null");
    write_paragraph(stream, text);
}

void settings_write_help(FILE *stream)
{
    settings_each("N", write_row, stream);
}
