/* Messages about a wrong key or value, which say what was meant where they can. */
#include <stdarg.h>
#include <string.h>

#include "base/nearest.h"
#include "preset/merge.h"

enum { SHOWN_BYTES = 64, LONGEST_SHOWN_KEY = 200, MOST_SLIPS = 3 };

bool refuse(const struct reader *reader, const char *key, const char *format, ...)
{
    char cause[DIAG_ERROR_BYTES / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return diag_fail(reader->diag, "%s%s%.*s: %s", reader->name ? reader->name : "",
                     reader->name ? ": " : "", LONGEST_SHOWN_KEY, key, cause);
}

/* The value as JSON or, if that is long, what kind of value it is. */
static void show_value(const cJSON *value, char shown[SHOWN_BYTES])
{
    if (cJSON_IsNumber(value))
        snprintf(shown, SHOWN_BYTES, "%.15g", value->valuedouble);
    else if (cJSON_PrintPreallocated((cJSON *)value, shown, SHOWN_BYTES, false))
        return;
    else if (cJSON_IsArray(value))
        snprintf(shown, SHOWN_BYTES, "this list of %d", cJSON_GetArraySize(value));
    else
        snprintf(shown, SHOWN_BYTES, cJSON_IsString(value) ? "this text" : "this object");
}

bool refuse_value(const struct reader *reader, const struct place *place, const cJSON *value,
                  const char *why)
{
    struct setting wanted = *place->setting;
    char shown[SHOWN_BYTES], phrase[SETTING_PHRASE_BYTES];
    wanted.type = place->is_entry ? SETTING_GROUP : wanted.type;
    setting_describe(&wanted, phrase);
    show_value(value, shown);
    if (wanted.type == SETTING_GROUP && *place->key)
        return refuse(reader, place->key, "%s %s; give %s, or name one of them, such as %s.%s",
                      shown, why, phrase, place->key, wanted.members->name);
    struct nearest search = {.typed = cJSON_GetStringValue(value)};
    for (const char *const *word = wanted.words; search.typed && word && *word; word++)
        nearest_consider(&search, *word);
    if (!search.best)
        return refuse(reader, place->key, "%s %s; give %s", shown, why, phrase);
    const char *quote = wanted.type == SETTING_FLAG ? "" : "\"";
    return refuse(reader, place->key, "%s %s; did you mean %s%s%s? It takes %s", shown, why, quote,
                  search.best, quote, phrase);
}

/* A search of the whole table, for a key that was put in the wrong place. */
struct key_search {
    struct nearest by_key, by_name;
    char best_by_key[SETTING_KEY_BYTES], best_by_name[SETTING_KEY_BYTES];
};

static void consider(struct nearest *search, const char *candidate, const char *key, char *best_key)
{
    struct nearest before = *search;
    nearest_consider(search, candidate);
    if (search->best && (!before.best || search->distance < before.distance))
        snprintf(best_key, SETTING_KEY_BYTES, "%s", key);
}

static void consider_row(const char *key, const struct setting *setting, void *context)
{
    struct key_search *search = context;
    consider(&search->by_key, key, key, search->best_by_key);
    consider(&search->by_name, setting->name, key, search->best_by_name);
}

static const char *nearest_member(const struct place *parent, const char *name)
{
    static const char *const own_keys[] = {"description", "$schema", "format", "extends", "rules"};
    struct nearest search = {.typed = name};
    for (const struct setting *row = parent->setting->members; row->name; row++)
        nearest_consider(&search, row->name);
    for (size_t i = 0; parent->setting == &settings_root && i < COUNT_OF(own_keys); i++)
        if (strcmp(name, own_keys[i]) != 0)
            nearest_consider(&search, own_keys[i]);
    return search.best;
}

static bool refuse_stranger(const struct reader *reader, const char *key, const char *name)
{
    struct key_search search = {.by_key.typed = key, .by_name.typed = name};
    settings_each("0", consider_row, &search);
    bool is_slip = search.by_key.best && search.by_key.distance <= MOST_SLIPS;
    const char *best = is_slip || !search.by_name.best ? search.best_by_key : search.best_by_name;
    if (!*best)
        return refuse(reader, key, "unknown setting; celbake-preset(5) lists them all");
    if (reader->name && strchr(name, '.'))
        return refuse(reader, key, "a preset has no dots in its keys; nest objects to set %s",
                      best);
    return refuse(reader, key, "unknown setting; did you mean %s?", best);
}

/* Adds to a suggested key as much of the `rest` of a dotted one as leads to a setting. */
static void follow_rest(const struct setting *setting, const char *rest,
                        char meant[LONGEST_SHOWN_KEY])
{
    while (setting && setting->members && *rest++ == '.') {
        char index[8] = "", name[SETTING_KEY_BYTES];
        if (setting->type == SETTING_LIST) {
            int digits = (int)strspn(rest, "0123456789");
            snprintf(index, sizeof index, ".%.*s", clamp_int(digits, 1, 2), digits ? rest : "0");
            rest += digits + (digits && rest[digits] == '.');
        }
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "."), rest);
        rest += strcspn(rest, ".");
        struct nearest search = {.typed = name};
        for (const struct setting *row = setting->members; row->name; row++)
            nearest_consider(&search, row->name);
        size_t length = strlen(meant);
        snprintf(meant + length, LONGEST_SHOWN_KEY - length, "%s%s%s", index,
                 search.best ? "." : "", search.best ? search.best : "");
        setting = search.best ? setting_member(setting, search.best) : NULL;
    }
}

bool refuse_key(const struct reader *reader, const struct place *parent, const char *name,
                const char *rest)
{
    char key[LONGEST_SHOWN_KEY];
    const char *dot = *parent->key ? "." : "";
    snprintf(key, sizeof key, "%s%s%s%s", parent->key, dot, name, rest);
    if (!parent->setting->members)
        return refuse(reader, key, "unknown setting; set %s as a whole", parent->key);
    const char *member = strpbrk(name, ".[") ? NULL : nearest_member(parent, name);
    if (!member)
        return refuse_stranger(reader, key, name);
    char meant[LONGEST_SHOWN_KEY];
    snprintf(meant, sizeof meant, "%s%s%s%s", parent->key, place_is_list(parent) ? ".0" : "", dot,
             member);
    follow_rest(setting_member(parent->setting, member), rest, meant);
    return refuse(reader, key, "unknown setting; did you mean %s?", meant);
}
