/* Rules: the parts of a preset that count only for some files, or some kinds of art. */
#include <stdlib.h>
#include <string.h>

#include "base/glob.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"
#include "preset/merge.h"

/* The folder's own name may hold what a glob would take for a wildcard. */
static char *glob_below(const char *folder, const char *glob, struct diag *diag)
{
    char *escaped = memory_alloc(2 * strlen(folder) + 1, 1, diag), *end = escaped;
    if (!escaped)
        return NULL;
    for (; *folder; *end++ = *folder++)
        if (strchr("*?[\\", *folder))
            *end++ = '\\';
    *end = '\0';
    char *joined = path_join(path_is_absolute(glob) ? "" : escaped, glob, diag);
    free(escaped);
    return joined;
}

static bool add_rooted_glob(const struct reader *reader, struct rule *rule, const char *glob)
{
    struct diag *diag = reader->diag;
    char *folder = path_beside(reader->neighbour, "", diag);
    char *absolute = folder ? file_absolute_path(folder, diag) : NULL;
    char *rooted =
        absolute ? string_list_take(&rule->absolute_globs, glob_below(absolute, glob, diag), diag)
                 : NULL;
    if (rooted)
        path_tidy(rooted);
    bool ok = rooted && string_list_take(&rule->globs, glob_below(folder, glob, diag), diag);
    free(folder);
    free(absolute);
    return ok;
}

static bool add_glob(const struct reader *reader, struct rule *rule, const char *glob)
{
    if (!strchr(glob, '/'))
        return string_list_add(&rule->globs, glob, reader->diag) &&
               string_list_add(&rule->absolute_globs, glob, reader->diag);
    /* A folder stands for all that is in it. */
    char *whole = memory_printf(reader->diag, "%s%s", glob, *path_name(glob) ? "" : "**");
    bool ok = whole && add_rooted_glob(reader, rule, whole);
    free(whole);
    return ok;
}

enum art_kind art_kind_named(const char *name)
{
    enum art_kind kind = 0;
    while (kind < ART_KIND_COUNT && strcmp(art_kind_names[kind], name) != 0)
        kind++;
    return kind;
}

static bool add_kind(const struct reader *reader, struct rule *rule, const char *name)
{
    enum art_kind kind = art_kind_named(name);
    rule->kinds |= 1u << kind;
    return kind != ART_KIND_COUNT ||
           refuse(reader, "rules.art",
                  "\"%.60s\" is no kind of art; give pixel, drawn, scene or photo", name);
}

/* A condition is a word, or a list of them. */
static bool take_condition(const struct reader *reader, cJSON *object, const char *key,
                           struct rule *rule,
                           bool (*add)(const struct reader *, struct rule *, const char *))
{
    cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(object, key);
    const cJSON *word = cJSON_IsArray(value) && value->child ? value->child : value;
    bool ok = true;
    for (int count = 1; ok && word; word = word->next, count++) {
        if (!cJSON_IsString(word) || !*word->valuestring || count > LIMIT_RULES)
            ok = refuse(reader, "rules", "\"%s\" must be text in quotes, or a list of up to %d",
                        key, LIMIT_RULES);
        else
            ok = add(reader, rule, word->valuestring);
    }
    cJSON_Delete(value);
    return ok;
}

static bool check_what_it_sets(const struct reader *reader, const cJSON *object, int number)
{
    const struct rule *rule = &reader->preset->rules[number];
    if (!rule->kinds && rule->globs.count == 0)
        return refuse(reader, "rules", "a rule needs \"files\" or \"art\", to say where it counts");
    if (rule_asks_art(reader->preset, number) && cJSON_GetObjectItemCaseSensitive(object, "frames"))
        return refuse(reader, "rules",
                      "a rule on \"art\" cannot set frames, as the kind of art is told from them; "
                      "use \"files\"");
    if (cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(object, "output"),
                                         "format"))
        return refuse(reader, "rules",
                      "a rule cannot set output.format, which is one for a whole run");
    return true;
}

int rule_add(const struct reader *reader, cJSON *object, int parent)
{
    struct preset *preset = reader->preset;
    if (preset->rule_count == LIMIT_RULES) {
        refuse(reader, "rules", "are more than the limit of %d; drop some", LIMIT_RULES);
        return NO_RULE;
    }
    if (!memory_reserve(&preset->rules, &preset->rule_capacity, (size_t)preset->rule_count + 1,
                        sizeof *preset->rules, reader->diag))
        return NO_RULE;
    int number = preset->rule_count++;
    struct rule *rule = &preset->rules[number];
    *rule =
        (struct rule){parent, .starts_afresh = cJSON_GetObjectItemCaseSensitive(object, "extends")};
    bool ok = take_condition(reader, object, "files", rule, add_glob) &&
              take_condition(reader, object, "art", rule, add_kind) &&
              check_what_it_sets(reader, object, number);
    return ok ? number : NO_RULE;
}

bool rule_copy(struct rule *copy, const struct rule *rule, struct diag *diag)
{
    *copy = (struct rule){rule->parent, rule->kinds, .starts_afresh = rule->starts_afresh,
                          .first_own_part = rule->first_own_part,
                          .first_own_rule = rule->first_own_rule};
    return string_list_add_all(&copy->parents, &rule->parents, diag) &&
           string_list_add_all(&copy->globs, &rule->globs, diag) &&
           string_list_add_all(&copy->absolute_globs, &rule->absolute_globs, diag);
}

bool rule_asks_art(const struct preset *preset, int rule)
{
    return rule != NO_RULE &&
           (preset->rules[rule].kinds || rule_asks_art(preset, preset->rules[rule].parent));
}

bool rule_asks_files(const struct preset *preset, int rule)
{
    return rule != NO_RULE && (preset->rules[rule].globs.count > 0 ||
                               rule_asks_files(preset, preset->rules[rule].parent));
}

static bool match_path(const struct preset *preset, const char *path, struct rule_set *matched,
                       struct diag *diag)
{
    char *absolute = NULL;
    for (int i = 0; i < preset->rule_count; i++) {
        const struct string_list *globs = &preset->rules[i].absolute_globs;
        for (size_t k = 0; !matched->has[i] && k < globs->count; k++) {
            bool is_rooted = strchr(globs->items[k], '/');
            if (is_rooted && !absolute && !(absolute = file_absolute_path(path, diag)))
                return false;
            matched->has[i] = glob_matches(globs->items[k], is_rooted ? absolute : path_name(path));
        }
    }
    free(absolute);
    return true;
}

bool preset_match_files(const struct preset *preset, const char *path, struct rule_set *matched,
                        struct diag *diag)
{
    *matched = (struct rule_set){0};
    if (path && !path_is_dash(path) && !match_path(preset, path, matched, diag))
        return false;
    for (int i = 0; i < preset->rule_count; i++) {
        const struct rule *rule = &preset->rules[i];
        matched->has[i] = (matched->has[i] || rule->globs.count == 0) &&
                          (rule->parent == NO_RULE || matched->has[rule->parent]);
    }
    return true;
}

bool preset_asks_art(const struct preset *preset, const struct rule_set *matched)
{
    for (int i = 0; i < preset->rule_count; i++)
        if (matched->has[i] && preset->rules[i].kinds)
            return true;
    return false;
}
