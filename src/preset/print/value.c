/* One setting as JSON, and whether two have the same value. */
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "preset/merge.h"
#include "preset/notation.h"

static void write_palette(FILE *stream, const struct setting *setting,
                          const struct palette_choice *choice)
{
    if (choice->origin == PALETTE_CHOSEN) {
        fprintf(stream, "%d", choice->count);
        return;
    }
    if (choice->origin != PALETTE_LIST) {
        json_write_string(stream,
                          choice->origin == PALETTE_ALBEDO ? *setting->words : choice->path);
        return;
    }
    for (int i = 0; i < choice->list.count; i++) {
        fputs(i == 0 ? "[" : ", ", stream);
        notation_write_color(stream, notation_color_of_bytes(choice->list.colors[i]));
    }
    fputc(']', stream);
}

/* An index is a number. */
static void write_label(FILE *stream, const char *text)
{
    size_t digits = strspn(text, "0123456789");
    if (!text[digits] && digits <= 7 && (text[0] != '0' || digits == 1))
        fputs(text, stream);
    else
        json_write_string(stream, text);
}

static bool is_unset(const struct setting *setting, const void *field)
{
    return (setting->type == SETTING_NUMBER && isnan(*(const float *)field)) ||
           (setting->type == SETTING_OPTIONAL_COLOR && !setting->words &&
            !((const struct optional_color *)field)->is_set) ||
           (setting->type == SETTING_INTERVAL && ((const float *)field)[1] == 0) ||
           (setting->type == SETTING_ANGLES && !((const struct angles *)field)->is_set) ||
           (setting->type == SETTING_NAME && !*((const struct label *)field)->text) ||
           (setting->type == SETTING_EXTENT && ((const struct extent *)field)->across == 0);
}

static void write_leaf(FILE *stream, const struct setting *setting, const void *field)
{
    const struct auto_length *length = field;
    const struct optional_color *color = field;
    const struct extent *extent = field;
    const struct pattern *pattern = field;
    switch (setting->type) {
    case SETTING_GROUP:
    case SETTING_LIST:
        break;
    case SETTING_FLAG:
        fputs(setting->words[*(const bool *)field], stream);
        break;
    case SETTING_NUMBER:
        notation_write_number(stream, *(const float *)field);
        break;
    case SETTING_INTEGER:
        fprintf(stream, "%d", *(const int *)field);
        break;
    case SETTING_CHOICE:
        json_write_string(stream, setting->words[*(const unsigned *)field]);
        break;
    case SETTING_COLOR:
        notation_write_color(stream, *(const struct color *)field);
        break;
    case SETTING_OPTIONAL_COLOR:
        if (color->is_set)
            notation_write_color(stream, color->color);
        else
            json_write_string(stream, setting->words[color->word]);
        break;
    case SETTING_LENGTH:
        notation_write_length(stream, *(const struct length *)field);
        break;
    case SETTING_AUTO_LENGTH:
        if (length->is_auto)
            json_write_string(stream, *setting->words);
        else
            notation_write_length(stream, length->length);
        break;
    case SETTING_INTERVAL:
        notation_write_numbers(stream, field, 2);
        break;
    case SETTING_ANGLES:
        notation_write_numbers(stream, ((const struct angles *)field)->degrees, 3);
        break;
    case SETTING_EXTENT:
        fprintf(stream, "\"%dx%d\"", extent->across, extent->down);
        break;
    case SETTING_NAME:
        write_label(stream, ((const struct label *)field)->text);
        break;
    case SETTING_PATH:
        json_write_string(stream, *(char *const *)field);
        break;
    case SETTING_PATTERN:
        json_write_string(stream, pattern->path ? pattern->path : setting->words[pattern->kind]);
        break;
    case SETTING_PALETTE:
        write_palette(stream, setting, field);
        break;
    }
}

void value_write(FILE *stream, const struct setting *setting, const void *field)
{
    if (is_unset(setting, field))
        fputs("null", stream);
    else
        write_leaf(stream, setting, field);
}

bool values_are_equal(const struct setting *setting, const void *a, const void *b)
{
    char *const *path_a = value_path(setting, (void *)a), *const *path_b =
                                                              value_path(setting, (void *)b);
    if (path_a && *path_a && *path_b)
        return strcmp(*path_a, *path_b) == 0;
    return memcmp(a, b, setting->size) == 0;
}
