/* A preset as JSON: a line for each setting, so that two compare well.
 *
 * A rule is not written as it was read, since what came after it may have overruled some of it. The
 * preset is merged again with that rule on, and what the rule still decides is written. */
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "preset/merge.h"

enum { CASES = ART_KIND_COUNT + 1 }; /* each kind of art, and none */

/* Resolved settings, and the preset that keeps their paths. */
struct outcome {
    struct preset *preset;
    struct settings settings;
};

/* Which of the settings in `own` are written: all, if `context` is NULL. Otherwise those that
 * differ from `context` or are `stated`, and of these only what makes a difference `against` the
 * parent. */
struct filter {
    const struct settings *own, *context;
    const int16_t *stated;            /* or NULL; not 0 at the offset of each such setting */
    const struct comparison *against; /* or NULL */
};

struct comparison {
    struct outcome own[CASES], parent[CASES];
    int parent_rule_count;
};

struct printer {
    FILE *stream;
    const struct preset *preset;
    const struct comparison *against;
    struct diag *diag;
};

static bool differ_at(const struct place *place, ptrdiff_t offset, const struct settings *a,
                      const struct settings *b)
{
    const void *in_a = (const char *)a + offset, *in_b = (const char *)b + offset;
    return place_is_list(place) ? *(const int *)in_a != *(const int *)in_b
                                : !values_are_equal(place->setting, in_a, in_b);
}

/* Of a single value or, for a list, of its length. */
static bool is_decided(const struct filter *filter, const struct place *place)
{
    const void *field = place_is_list(place) ? place_count(place) : place_field(place);
    ptrdiff_t offset = (const char *)field - (const char *)filter->own;
    if (!filter->context)
        return true;
    bool matters = !filter->against;
    for (int i = 0; !matters && i < CASES; i++)
        matters = differ_at(place, offset, &filter->against->own[i].settings,
                            &filter->against->parent[i].settings);
    return matters && ((filter->stated && filter->stated[offset]) ||
                       differ_at(place, offset, filter->own, filter->context));
}

static bool is_written(const struct filter *filter, const struct place *place)
{
    if (place_is_list(place)) {
        for (int i = 0; i < *place_count(place); i++) {
            struct place entry = place_entry(place, i);
            if (is_written(filter, &entry))
                return true;
        }
    } else if (place->setting->members) {
        for (const struct setting *row = place->setting->members; row->name; row++) {
            struct place member = place_member(place, row);
            if (is_written(filter, &member))
                return true;
        }
        return false;
    }
    return is_decided(filter, place);
}

/* Starts a line within an object or a list that has `*count` members so far. */
static void start_member(FILE *stream, int *count, int indent, const char *name)
{
    fprintf(stream, "%s\n%*s", (*count)++ ? "," : "", indent + 2, "");
    if (name)
        fprintf(stream, "\"%s\": ", name);
}

static void end_members(FILE *stream, int count, int indent, char bracket)
{
    fprintf(stream, "%s%*s%c", count ? "\n" : "", count ? indent : 0, "", bracket);
}

static void write_place(FILE *stream, const struct filter *filter, const struct place *place,
                        int indent);

static void write_members(FILE *stream, const struct filter *filter, const struct place *object,
                          int *count, int indent)
{
    for (const struct setting *row = object->setting->members; row->name; row++) {
        struct place member = place_member(object, row);
        if (!is_written(filter, &member))
            continue;
        start_member(stream, count, indent, row->name);
        write_place(stream, filter, &member, indent + 2);
    }
}

/* A list whose length stays is written as the entries that change. */
static void write_list(FILE *stream, const struct filter *filter, const struct place *list,
                       int indent)
{
    bool is_whole = is_decided(filter, list);
    int count = 0;
    fputc(is_whole ? '[' : '{', stream);
    for (int i = 0; i < *place_count(list); i++) {
        struct place entry = place_entry(list, i);
        char index[sizeof "-2147483648"];
        if (!is_whole && !is_written(filter, &entry))
            continue;
        snprintf(index, sizeof index, "%d", i);
        start_member(stream, &count, indent, is_whole ? NULL : index);
        write_place(stream, is_whole ? &(struct filter){.own = filter->own} : filter, &entry,
                    indent + 2);
    }
    end_members(stream, count, indent, is_whole ? ']' : '}');
}

static void write_place(FILE *stream, const struct filter *filter, const struct place *place,
                        int indent)
{
    int count = 0;
    if (place_is_list(place)) {
        write_list(stream, filter, place, indent);
    } else if (place->setting->members) {
        fputc('{', stream);
        write_members(stream, filter, place, &count, indent);
        end_members(stream, count, indent, '}');
    } else {
        value_write(stream, place->setting, place_field(place));
    }
}

/* One word stands alone, and any other number of them in a list. */
static void write_words(FILE *stream, const char *const *words, size_t count)
{
    fputs(count == 1 ? "" : "[", stream);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? ", " : "", stream);
        json_write_string(stream, words[i]);
    }
    fputs(count == 1 ? "" : "]", stream);
}

/* Among changes, a rule names what it extends. In a preset that needs no other, it spells that out.
 */
static bool names_parents(const struct printer *printer, int rule)
{
    return printer->against && printer->preset->rules[rule].starts_afresh;
}

static void write_conditions(const struct printer *printer, int number, int *count, int indent)
{
    FILE *stream = printer->stream;
    const struct rule *rule = &printer->preset->rules[number];
    const char *kinds[ART_KIND_COUNT];
    size_t kind_count = 0;
    for (enum art_kind kind = 0; kind < ART_KIND_COUNT; kind++)
        if (rule->kinds >> kind & 1)
            kinds[kind_count++] = art_kind_names[kind];
    if (rule->globs.count) {
        start_member(stream, count, indent, "files");
        write_words(stream, (const char *const *)rule->globs.items, rule->globs.count);
    }
    if (kind_count) {
        start_member(stream, count, indent, "art");
        write_words(stream, kinds, kind_count);
    }
    if (rule->starts_afresh) {
        start_member(stream, count, indent, "extends");
        write_words(stream, (const char *const *)rule->parents.items,
                    names_parents(printer, number) ? rule->parents.count : 0);
    }
}

static bool outcome_of(struct outcome *outcome, struct preset *preset)
{
    outcome->preset = preset;
    if (preset)
        preset_resolve(preset, &outcome->settings);
    return preset != NULL;
}

/* With one rule on, and those that it stands in. */
static struct preset *replay_with(const struct printer *printer, int rule, int16_t *writers)
{
    struct rule_set rules = {0};
    for (; rule != NO_RULE; rule = printer->preset->rules[rule].parent)
        rules.has[rule] = true;
    return preset_replay(printer->preset, &rules, writers, printer->diag);
}

struct rule_study {
    struct outcome own, context;
    int16_t writers[sizeof(struct settings)];
};

static void leave_unstated(struct rule_study *study, size_t offset, size_t size)
{
    memset(study->writers + offset, 0, size * sizeof *study->writers);
    memcpy((char *)&study->context.settings + offset, (char *)&study->own.settings + offset, size);
}

#define LEAVE_UNSTATED(study, member) \
    leave_unstated(study, offsetof(struct settings, member), sizeof(study)->own.settings.member)

/* A rule that names its parents states all that came after them, since it starts afresh. One that
 * spells them out states what differs from the defaults. */
static bool study_rule(struct rule_study *study, const struct printer *printer, int number,
                       struct filter *filter)
{
    const struct preset *preset = printer->preset;
    const struct rule *rule = &preset->rules[number];
    bool names = names_parents(printer, number), spells_out = rule->starts_afresh && !names;
    *filter = (struct filter){
        &study->own.settings, names ? &study->own.settings : &study->context.settings,
        spells_out ? NULL : study->writers,
        rule->starts_afresh || rule_asks_files(preset, number) ? NULL : printer->against};
    if (!outcome_of(&study->own, replay_with(printer, number, study->writers)) ||
        !outcome_of(&study->context, rule->starts_afresh
                                         ? preset_new(printer->diag)
                                         : replay_with(printer, rule->parent, NULL)))
        return false;
    for (size_t i = 0; i < COUNT_OF(study->writers); i++) {
        int part = study->writers[i] - 1;
        study->writers[i] = part >= 0 && (names ? part >= rule->first_own_part
                                                : preset->parts[part].rule == number);
    }
    LEAVE_UNSTATED(study, encode.format); /* what a rule cannot set */
    if (rule_asks_art(preset, number)) {
        LEAVE_UNSTATED(study, look.frames);
        LEAVE_UNSTATED(study, grid);
    }
    return true;
}

static bool has_inner_rules(const struct preset *preset, int number)
{
    return number + 1 < preset->rule_count && preset->rules[number + 1].parent == number;
}

static bool write_rules(const struct printer *printer, int parent, int *outer_count, int indent);

/* A rule that decides nothing any more is left out. */
static bool write_rule(const struct printer *printer, int number, int *outer_count, int *rule_count,
                       int indent)
{
    const struct rule *rule = &printer->preset->rules[number];
    struct rule_study *study = memory_zeroed(1, sizeof *study, printer->diag);
    struct filter filter;
    if (!study)
        return false;
    bool ok = study_rule(study, printer, number, &filter);
    struct place root = place_root(&study->own.settings);
    if (ok && (rule->starts_afresh || has_inner_rules(printer->preset, number) ||
               is_written(&filter, &root))) {
        int count = 0;
        if (*rule_count == 0) {
            start_member(printer->stream, outer_count, indent, "rules");
            fputc('[', printer->stream);
        }
        start_member(printer->stream, rule_count, indent + 2, NULL);
        fputc('{', printer->stream);
        write_conditions(printer, number, &count, indent + 4);
        write_members(printer->stream, &filter, &root, &count, indent + 4);
        ok = write_rules(printer, number, &count, indent + 4);
        end_members(printer->stream, count, indent + 4, '}');
    }
    preset_free(study->own.preset);
    preset_free(study->context.preset);
    free(study);
    return ok;
}

static bool write_rules(const struct printer *printer, int parent, int *outer_count, int indent)
{
    int count = 0;
    int first = !printer->against   ? 0
                : parent == NO_RULE ? printer->against->parent_rule_count
                                    : printer->preset->rules[parent].first_own_rule;
    for (int i = first; i < printer->preset->rule_count; i++)
        if (printer->preset->rules[i].parent == parent &&
            !write_rule(printer, i, outer_count, &count, indent))
            return false;
    if (count)
        end_members(printer->stream, count, indent + 2, ']');
    return true;
}

static bool write_body(const struct printer *printer, const struct filter *filter, int count)
{
    struct place root = place_root((struct settings *)filter->own);
    write_members(printer->stream, filter, &root, &count, 0);
    bool ok = write_rules(printer, NO_RULE, &count, 0);
    fputs("\n}\n", printer->stream);
    return ok;
}

static void write_description(FILE *stream, const char *description, int *count)
{
    if (!description)
        return;
    start_member(stream, count, 0, "description");
    json_write_string(stream, description);
}

bool preset_write(const struct preset *preset, FILE *stream, struct diag *diag)
{
    struct settings settings;
    int count = 1;
    preset_resolve(preset, &settings);
    fprintf(stream, "{\n  \"format\": %d", PRESET_FORMAT);
    write_description(stream, preset->description, &count);
    return write_body(&(struct printer){stream, preset, NULL, diag},
                      &(struct filter){.own = &settings}, count);
}

static bool select_cases(struct outcome outcomes[CASES], const struct preset *preset,
                         struct diag *diag)
{
    struct rule_set any_file;
    bool ok = preset_match_files(preset, NULL, &any_file, diag);
    for (enum art_kind kind = 0; ok && kind <= ART_KIND_COUNT; kind++)
        ok = outcome_of(&outcomes[kind], preset_select(preset, &any_file, kind, diag));
    return ok;
}

/* What the preset states for all art is kept if it differs, or holds against a parent's rule. */
static bool write_changes(const struct printer *printer, const struct preset *parent)
{
    const struct preset *preset = printer->preset;
    const struct comparison *against = printer->against;
    int16_t *writers = memory_zeroed(sizeof(struct settings), sizeof *writers, printer->diag);
    int count = 0;
    if (!writers)
        return false;
    struct preset *replayed = preset_replay(preset, &(struct rule_set){0}, writers, printer->diag);
    fputc('{', printer->stream);
    if (preset->parents.count) {
        start_member(printer->stream, &count, 0, "extends");
        write_words(printer->stream, (const char *const *)preset->parents.items,
                    preset->parents.count);
    }
    if (!parent->description || !preset->description ||
        strcmp(parent->description, preset->description) != 0)
        write_description(printer->stream, preset->description, &count);
    for (size_t i = 0; i < sizeof(struct settings); i++)
        writers[i] = writers[i] > parent->part_count;
    struct filter filter = {&against->own[ART_KIND_COUNT].settings,
                            &against->parent[ART_KIND_COUNT].settings, writers, against};
    bool ok = replayed && write_body(printer, &filter, count);
    preset_free(replayed);
    free(writers);
    return ok;
}

bool preset_write_changes(const struct preset *preset, FILE *stream, struct diag *diag)
{
    struct comparison *against = memory_zeroed(1, sizeof *against, diag);
    struct preset *parent = against ? preset_new(diag) : NULL;
    bool ok = parent != NULL;
    for (size_t i = 0; ok && i < preset->parents.count; i++)
        ok = preset_load(parent, preset->parents.items[i], diag);
    if (ok)
        against->parent_rule_count = parent->rule_count;
    ok = ok && select_cases(against->own, preset, diag) &&
         select_cases(against->parent, parent, diag) &&
         write_changes(&(struct printer){stream, preset, against, diag}, parent);
    for (int i = 0; against && i < CASES; i++) {
        preset_free(against->own[i].preset);
        preset_free(against->parent[i].preset);
    }
    free(against);
    preset_free(parent);
    return ok;
}
