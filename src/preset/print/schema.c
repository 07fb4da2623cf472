/* The settings table as a JSON Schema, in draft 7, which editors know best. It says all that the
 * parser checks, except for the numbers inside strings and the order of an interval. */
#include "preset/table.h"

#include <string.h>

#include "base/json.h"
#include "guess/art_kind.h"

#define DECIMAL "([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][+-]?[0-9]+)?"
#define COLOR "{\"$ref\": \"#/definitions/color\"}"

/* What a preset holds beside its settings. The first number is its format's. */
#define PREAMBLE                                                                                   \
    "{\n"                                                                                          \
    "  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n"                                \
    "  \"title\": \"celbake preset\",\n"                                                           \
    "  \"definitions\": {\n"                                                                       \
    "    \"color\": {\"anyOf\": [\n"                                                               \
    "      {\"type\": \"string\", \"pattern\": \"^#([0-9a-fA-F]{3}){1,2}$\"},\n"                   \
    "      {\"type\": \"array\", \"minItems\": 3, \"maxItems\": 3,\n"                              \
    "       \"items\": {\"type\": \"number\", \"minimum\": 0, \"maximum\": 1}}\n"                  \
    "    ]},\n"                                                                                    \
    "    \"mm\": {\"type\": \"string\", \"pattern\": \"^ *" DECIMAL " *mm *$\"},\n"                \
    "    \"signed_mm\": {\"type\": \"string\", \"pattern\": \"^ *-? *" DECIMAL " *mm *$\"},\n"     \
    "    \"lpi\": {\"type\": \"string\", \"pattern\": \"^ *" DECIMAL " *lpi *$\"},\n"              \
    "    \"share\": {\"type\": \"string\",\n"                                                      \
    "      \"pattern\": \"^ *" DECIMAL " *%% *([+] *" DECIMAL " *)?$\"},\n"                        \
    "    \"signed_share\": {\"type\": \"string\",\n"                                               \
    "      \"pattern\": \"^ *-?" DECIMAL " *%% *([+-] *" DECIMAL " *)?$\"},\n"                     \
    "    \"file\": {\"type\": \"string\", \"pattern\": \"[./]\"}\n"                                \
    "  },\n"                                                                                       \
    "  \"type\": \"object\",\n"                                                                    \
    "  \"additionalProperties\": false,\n"                                                         \
    "  \"properties\": {\n"                                                                        \
    "    \"$schema\": {\"type\": \"string\"},\n"                                                   \
    "    \"description\": {\"description\": \"What the preset is for.\", \"type\": \"string\"},\n" \
    "    \"format\": {\"description\": \"The version of the format.\", \"enum\": [%d]},\n"         \
    "    \"extends\": {\n"                                                                         \
    "      \"description\": \"The built-in presets or files that this one changes.\",\n"           \
    "      \"type\": [\"string\", \"array\"], \"minLength\": 1, \"maxItems\": %d,\n"               \
    "      \"items\": {\"type\": \"string\", \"minLength\": 1}\n"                                  \
    "    },\n"

/* A rule holds what a preset does, and its conditions. */
#define RULES                                                                                   \
    "    \"rules\": {\n"                                                                        \
    "      \"description\": \"Parts that count only for some files, or some kinds of art.\",\n" \
    "      \"type\": \"array\", \"maxItems\": %d, \"items\": {\"$ref\": \"#\",\n"               \
    "        \"anyOf\": [{\"required\": [\"files\"]}, {\"required\": [\"art\"]}]}\n"            \
    "    },\n"                                                                                  \
    "    \"files\": {\"description\": \"In a rule: the globs of the files that it is for.\",\n" \
    "      \"type\": [\"string\", \"array\"], \"items\": {\"type\": \"string\"}},\n"            \
    "    \"art\": {\"description\": \"In a rule: the kinds of art that it is for.\",\n"         \
    "      \"anyOf\": ["

static void write_number(FILE *stream, const char *type, const struct setting *setting)
{
    fprintf(stream, "{\"type\": \"%s\", \"minimum\": %.10g, \"maximum\": %.10g}", type,
            setting->min, setting->max);
}

static void write_words(FILE *stream, const char *const *words)
{
    for (const char *const *word = words; *word; word++)
        fprintf(stream, "%s\"%s\"", word == words ? "{\"enum\": [" : ", ", *word);
    fputs("]}", stream);
}

/* The forms that a value may take, other than words and null, with commas between them. */
static void write_forms(FILE *stream, const struct setting *setting)
{
    int numbers = setting->type == SETTING_ANGLES ? 3 : 2;
    switch (setting->type) {
    case SETTING_GROUP:
    case SETTING_LIST:
    case SETTING_CHOICE:
        break;
    case SETTING_FLAG:
        fputs("{\"type\": \"boolean\"}", stream);
        break;
    case SETTING_NUMBER:
    case SETTING_INTEGER:
        write_number(stream, setting->type == SETTING_NUMBER ? "number" : "integer", setting);
        break;
    case SETTING_COLOR:
    case SETTING_OPTIONAL_COLOR:
        fputs(COLOR, stream);
        break;
    case SETTING_LENGTH:
    case SETTING_AUTO_LENGTH:
        write_number(stream, "number", setting);
        fprintf(stream, ", {\"$ref\": \"#/definitions/%sshare\"}",
                setting->min < 0 ? "signed_" : "");
        fprintf(stream, ", {\"$ref\": \"#/definitions/%smm\"}%s", setting->min < 0 ? "signed_" : "",
                setting->is_pitch ? ", {\"$ref\": \"#/definitions/lpi\"}" : "");
        break;
    case SETTING_INTERVAL:
    case SETTING_ANGLES:
        fprintf(stream,
                "{\"type\": \"array\", \"minItems\": %d, \"maxItems\": %d, \"items\": ", numbers,
                numbers);
        write_number(stream, "number", setting);
        fputs("}", stream);
        break;
    case SETTING_EXTENT:
        fputs("{\"type\": \"string\", \"pattern\": \"^0*[1-9][0-9]*[xX]0*[1-9][0-9]*$\"}", stream);
        break;
    case SETTING_NAME:
        fputs(COLOR ", {\"type\": \"integer\", \"minimum\": 0, \"maximum\": 9999999}, "
                    "{\"type\": \"string\", \"minLength\": 1, \"maxLength\": 127}",
              stream);
        break;
    case SETTING_PATH:
        fputs("{\"type\": \"string\", \"minLength\": 1}", stream);
        break;
    case SETTING_PALETTE:
        fprintf(stream, "{\"type\": \"integer\", \"minimum\": %g, \"maximum\": %g}, ", setting->min,
                setting->max);
        fprintf(stream,
                "{\"type\": \"array\", \"minItems\": 1, \"maxItems\": %d, \"items\": " COLOR "}, ",
                LIMIT_PALETTE_COLORS);
        /* fall through */
    case SETTING_PATTERN:
        fputs("{\"$ref\": \"#/definitions/file\"}", stream);
        break;
    }
}

static void write_alternatives(FILE *stream, const struct setting *setting)
{
    fputs("\"anyOf\": [", stream);
    if (setting->words && setting->type != SETTING_FLAG) {
        write_words(stream, setting->words);
        fputs(setting->type == SETTING_CHOICE ? "" : ", ", stream);
    }
    write_forms(stream, setting);
    fputs(setting->initial ? "]" : ", {\"type\": \"null\"}]", stream);
}

static void write_default(FILE *stream, const struct setting *setting)
{
    const char *text = setting->initial ? setting->initial : "null";
    bool is_json = !setting->initial || setting->type == SETTING_FLAG || text[0] == '[' ||
                   text[strspn(text, "0123456789.-")] == '\0';
    fprintf(stream, is_json ? "\"default\": %s," : "\"default\": \"%s\",", text);
}

static void write_members(FILE *stream, const struct setting *parent, const char *outer,
                          int indent);

static void write_setting(FILE *stream, const struct setting *setting, const char *outer,
                          int indent)
{
    char pointer[3 * SETTING_KEY_BYTES]; /* to this setting, within the schema */
    snprintf(pointer, sizeof pointer - sizeof "/items", "%s/properties/%s", outer, setting->name);
    char phrase[SETTING_PHRASE_BYTES], description[SETTING_PHRASE_BYTES * 3];
    bool is_list = setting->type == SETTING_LIST;
    setting_describe(setting, phrase);
    snprintf(description, sizeof description, "%s\nTakes %s.", setting->help, phrase);
    fprintf(stream, "%*s\"%s\": {\n%*s  \"description\": ", indent, "", setting->name, indent, "");
    json_write_string(stream, setting->type == SETTING_GROUP ? setting->help : description);
    fprintf(stream, ",\n%*s  ", indent, "");
    if (setting->type != SETTING_GROUP) {
        write_default(stream, setting);
        fprintf(stream, "\n%*s  ", indent, "");
    }
    if (is_list)
        fprintf(stream,
                "\"type\": [\"array\", \"object\"], \"minItems\": %g, \"maxItems\": %g, "
                "\"minProperties\": 1,\n%*s  \"propertyNames\": {\"pattern\": \"^[0-9]+$\"},\n%*s  "
                "\"additionalProperties\": {\"$ref\": \"%s/items\"},\n%*s  \"items\": {",
                setting->min, setting->max, indent, "", indent, "", pointer, indent, "");
    if (setting->members) {
        fputs("\"type\": \"object\", \"additionalProperties\": false, \"properties\": {\n", stream);
        snprintf(strchr(pointer, 0), sizeof "/items", "%s", is_list ? "/items" : "");
        write_members(stream, setting, pointer, indent + 4);
        fprintf(stream, "%*s  %s", indent, "", is_list ? "}}" : "}");
    } else {
        write_alternatives(stream, setting);
    }
    fprintf(stream, "\n%*s}", indent, "");
}

static void write_members(FILE *stream, const struct setting *parent, const char *outer, int indent)
{
    for (const struct setting *row = parent->members; row->name; row++) {
        write_setting(stream, row, outer, indent);
        fputs(row[1].name ? ",\n" : "\n", stream);
    }
}

void settings_write_schema(FILE *stream)
{
    fprintf(stream, PREAMBLE, PRESET_FORMAT, LIMIT_LIST_ENTRIES);
    fprintf(stream, RULES, LIMIT_RULES);
    write_words(stream, art_kind_names);
    fputs(", {\"type\": \"array\", \"items\": ", stream);
    write_words(stream, art_kind_names);
    fputs("}]},\n", stream);
    write_members(stream, &settings_root, "#", 4);
    fputs("  }\n}\n", stream);
}
