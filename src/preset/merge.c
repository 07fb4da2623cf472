/* Objects merge, and lists replace. An object with numbers for keys merges into a list. */
#include "preset/merge.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "preset/notation.h"

static void note_writer(const struct reader *reader, const void *field)
{
    if (reader->writers)
        reader->writers[(const char *)field - (const char *)&reader->preset->settings] =
            (int16_t)reader->part;
}

bool merge_defaults(const struct reader *reader, const struct place *object)
{
    static const cJSON unset = {.type = cJSON_NULL};
    bool ok = true;
    for (const struct setting *row = object->setting->members; ok && row->name; row++) {
        struct place member = place_member(object, row);
        if (row->type == SETTING_GROUP)
            ok = merge_defaults(reader, &member);
        else if (row->initial)
            ok = merge_text(reader, &member, row->initial);
        else
            ok = merge_value(reader, &member, &unset);
    }
    return ok;
}

bool merge_append(const struct reader *reader, const struct place *list)
{
    if (*place_count(list) == LIMIT_LIST_ENTRIES)
        return refuse(reader, list->key, "has more than the limit of %d entries; drop some",
                      LIMIT_LIST_ENTRIES);
    struct place entry = place_entry(list, (*place_count(list))++);
    return merge_defaults(reader, &entry);
}

bool merge_enter_list(const struct reader *reader, struct place *place, const char *key,
                      const char *digits)
{
    long index = strtol(digits, NULL, 10);
    int count = *place_count(place);
    if (index > count)
        return refuse(reader, key, "%s has %d %s, counted from 0; use %s.%d to add one", place->key,
                      count, count == 1 ? "entry" : "entries", place->key, count);
    if (index == count && !merge_append(reader, place))
        return false;
    *place = place_entry(place, (int)index);
    return true;
}

static bool is_index(const char *key)
{
    return *key && key[strspn(key, "0123456789")] == '\0';
}

static bool merge_entries(const struct reader *reader, const struct place *list, const cJSON *value)
{
    for (const cJSON *item = value->child; item; item = item->next) {
        struct place entry = *list;
        if (!is_index(item->string))
            return refuse_value(reader, list, value, "is not allowed");
        if (cJSON_GetObjectItemCaseSensitive(value, item->string) != item)
            return refuse(reader, list->key, "has entry %.20s twice; keep one", item->string);
        if (!merge_enter_list(reader, &entry, list->key, item->string) ||
            !merge_value(reader, &entry, item))
            return false;
    }
    return true;
}

static bool merge_list(const struct reader *reader, const struct place *list, const cJSON *value)
{
    if (cJSON_IsObject(value) && value->child)
        return merge_entries(reader, list, value);
    if (!cJSON_IsArray(value) || (!value->child && list->setting->min > 0))
        return refuse_value(reader, list, value, "is not allowed");
    *place_count(list) = 0;
    note_writer(reader, place_count(list));
    for (const cJSON *item = value->child; item; item = item->next) {
        if (!merge_append(reader, list))
            return false;
        struct place entry = place_entry(list, *place_count(list) - 1);
        if (!merge_value(reader, &entry, item))
            return false;
    }
    return true;
}

static bool is_extent(const struct setting *row, const cJSON *value)
{
    return row->type == SETTING_EXTENT && !cJSON_IsNull(value);
}

static bool merge_object(const struct reader *reader, const struct place *object,
                         const cJSON *value)
{
    if (!cJSON_IsObject(value))
        return refuse_value(reader, object, value, "is not allowed");
    int extents = 0;
    for (const cJSON *item = value->child; item; item = item->next) {
        const struct setting *row = setting_member(object->setting, item->string);
        if (!row)
            return refuse_key(reader, object, item->string, "");
        struct place member = place_member(object, row);
        if (cJSON_GetObjectItemCaseSensitive(value, item->string) != item)
            return refuse(reader, member.key, "is given twice; keep one");
        if (is_extent(row, item) && ++extents > 1)
            return refuse(reader, object->key, "has both grid and cells; keep one");
        if (!merge_value(reader, &member, item))
            return false;
    }
    return true;
}

bool merge_value(const struct reader *reader, const struct place *place, const cJSON *value)
{
    if (place_is_list(place))
        return merge_list(reader, place, value);
    if (place->setting->members)
        return merge_object(reader, place, value);
    if (is_extent(place->setting, value)) { /* the two ways to cut a sheet exclude each other */
        struct grid_params *cuts = &reader->preset->settings.grid;
        cuts->grid = cuts->cells = (struct extent){0};
    }
    note_writer(reader, place_field(place));
    return value_store(reader, place, value);
}

/* Text that opens a list or an object is meant as JSON, unless it may be a file's odd name. */
static bool merge_structure(const struct reader *reader, const struct place *place,
                            const char *text, const cJSON *as_string)
{
    struct diag syntax = {0};
    cJSON *json = json_parse(text, place->key, &syntax);
    bool ok = false;
    if (json)
        ok = merge_value(reader, place, json);
    else if (setting_takes_path(place->setting) && !strchr("]}\"", text[strlen(text) - 1]))
        ok = merge_value(reader, place, as_string);
    else
        diag_merge(reader->diag, &syntax);
    cJSON_Delete(json);
    return ok;
}

/* Every default comes this way at start-up, so plain values get no tree of their own. */
bool merge_text(const struct reader *reader, const struct place *place, const char *text)
{
    cJSON value = {.type = cJSON_String, .valuestring = (char *)text};
    char first = text[strspn(text, " \t\r\n")];
    if (first == '[' || first == '{' || first == '"')
        return merge_structure(reader, place, text, &value);
    if (notation_read_number(text, &value.valuedouble))
        value.type = cJSON_Number;
    else if (strcmp(text, "true") == 0 || strcmp(text, "false") == 0)
        value.type = first == 't' ? cJSON_True : cJSON_False;
    else if (strcmp(text, "null") == 0)
        value.type = cJSON_NULL;
    return merge_value(reader, place, &value);
}
