/* The settings in effect, as a preset: a line for each setting, so that two compare well. */
#include <math.h>

#include "base/json.h"
#include "preset/merge.h"
#include "preset/notation.h"

static void write_palette(FILE *stream, const struct setting *setting,
                          const struct palette_choice *choice)
{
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

static bool is_unset(const struct setting *setting, const void *field)
{
    return (setting->type == SETTING_OPTIONAL_COLOR &&
            !((const struct optional_color *)field)->is_set) ||
           (setting->type == SETTING_INTERVAL && ((const float *)field)[1] == 0) ||
           (setting->type == SETTING_ANGLES && !((const struct angles *)field)->is_set) ||
           (setting->type == SETTING_NUMBER && isnan(*(const float *)field)) ||
           (setting->type == SETTING_EXTENT && ((const struct extent *)field)->across == 0);
}

static void write_leaf(FILE *stream, const struct setting *setting, const void *field)
{
    const struct auto_length *length = field;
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
        notation_write_color(stream, ((const struct optional_color *)field)->color);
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

static void write_value(FILE *stream, const struct place *place, int indent);

/* Writes all of an object but its opening brace. */
static void write_members(FILE *stream, const struct place *object, int indent)
{
    for (const struct setting *row = object->setting->members; row->name; row++) {
        struct place member = place_member(object, row);
        fprintf(stream, "%*s  \"%s\": ", indent, "", row->name);
        write_value(stream, &member, indent + 2);
        fputs(row[1].name ? ",\n" : "\n", stream);
    }
    fprintf(stream, "%*s}", indent, "");
}

static void write_list(FILE *stream, const struct place *list, int indent)
{
    int count = *place_count(list);
    fputc('[', stream);
    for (int i = 0; i < count; i++) {
        struct place entry = place_entry(list, i);
        fprintf(stream, "%s\n%*s", i > 0 ? "," : "", indent + 2, "");
        write_value(stream, &entry, indent + 2);
    }
    if (count > 0)
        fprintf(stream, "\n%*s", indent, "");
    fputc(']', stream);
}

static void write_value(FILE *stream, const struct place *place, int indent)
{
    if (place_is_list(place)) {
        write_list(stream, place, indent);
    } else if (place->setting->members) {
        fputs("{\n", stream);
        write_members(stream, place, indent);
    } else if (is_unset(place->setting, place_field(place))) {
        fputs("null", stream);
    } else {
        write_leaf(stream, place->setting, place_field(place));
    }
}

void preset_write(const struct preset *preset, FILE *stream)
{
    struct settings settings;
    preset_resolve(preset, &settings);
    fprintf(stream, "{\n  \"format\": %d,\n", PRESET_FORMAT);
    if (preset->description) {
        fputs("  \"description\": ", stream);
        json_write_string(stream, preset->description);
        fputs(",\n", stream);
    }
    struct place root = place_root(&settings);
    write_members(stream, &root, 0);
    fputc('\n', stream);
}
