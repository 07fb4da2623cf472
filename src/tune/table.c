#include "tune/table.h"

#include "base/json.h"
#include "preset/table.h"

/* A type without a control of its own gets a field that takes whatever --set does. */
static const char *kind_of(const struct setting *setting)
{
    static const char *const kinds[] = {
        [SETTING_GROUP] = "group",     [SETTING_LIST] = "list",
        [SETTING_FLAG] = "flag",       [SETTING_NUMBER] = "number",
        [SETTING_INTEGER] = "integer", [SETTING_CHOICE] = "choice",
        [SETTING_COLOR] = "color",     [SETTING_OPTIONAL_COLOR] = "color",
        [SETTING_LENGTH] = "length",   [SETTING_AUTO_LENGTH] = "length",
    };
    size_t type = setting->type;
    return type < COUNT_OF(kinds) && kinds[type] ? kinds[type] : "other";
}

static void write_initial(FILE *stream, const char *text)
{
    cJSON *json = text ? json_parse(text, "", &(struct diag){0}) : NULL;
    if (json)
        fputs(text, stream);
    else
        json_write_string(stream, text);
    cJSON_Delete(json);
}

static void write_setting(FILE *stream, const struct setting *setting)
{
    char phrase[SETTING_PHRASE_BYTES];
    setting_describe(setting, phrase);
    fprintf(stream, "{\"name\":\"%s\",\"kind\":\"%s\",\"min\":%.10g,\"max\":%.10g,\"initial\":",
            setting->name, kind_of(setting), setting->min, setting->max);
    write_initial(stream, setting->initial);
    fputs(",\"help\":", stream);
    json_write_string(stream, setting->help);
    fputs(",\"takes\":", stream);
    json_write_string(stream, phrase);
    fputs(",\"words\":[", stream);
    for (const char *const *word = setting->words; word && *word; word++)
        fprintf(stream, "%s\"%s\"", word == setting->words ? "" : ",", *word);
    fputs("],\"members\":[", stream);
    for (const struct setting *row = setting->members; row && row->name; row++) {
        fputs(row == setting->members ? "" : ",", stream);
        write_setting(stream, row);
    }
    fputs("]}", stream);
}

void table_write_json(FILE *stream)
{
    write_setting(stream, &settings_root);
}
