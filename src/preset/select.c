/* The settings for one input: all that was said, merged again with the rules that match it. */
#include "base/memory.h"
#include "preset/merge.h"

static bool merge_part(const struct reader *reader, const struct part *part)
{
    struct place root = place_root(&reader->preset->settings);
    switch (part->kind) {
    case PART_OBJECT:
        return merge_value(reader, &root, part->object);
    case PART_ASSIGNMENT:
        return merge_assignment(reader, part->text);
    case PART_DEFAULTS:
        return merge_defaults(reader, &root);
    }
    return false;
}

/* A preset that a rule extends may state what the rule itself must not. */
static bool replay_part(const struct reader *reader, const struct preset *preset,
                        const struct part *part)
{
    struct settings *settings = &reader->preset->settings;
    struct frame_params frames = settings->look.frames;
    struct grid_params grid = settings->grid;
    bool ok = merge_part(reader, part);
    if (rule_asks_art(preset, part->rule)) {
        settings->look.frames = frames;
        settings->grid = grid;
    }
    settings->encode.format = preset->settings.encode.format;
    return ok;
}

/* Then the parts of no rule need not be merged again, which is most of a small run's start. */
static bool rules_come_last(const struct preset *preset, const struct rule_set *rules)
{
    bool has_met_one = false;
    for (int i = 0; i < preset->part_count; i++) {
        int rule = preset->parts[i].rule;
        if (rule == NO_RULE && has_met_one)
            return false;
        has_met_one |= rule != NO_RULE && rules->has[rule];
    }
    return true;
}

struct preset *preset_replay(const struct preset *preset, const struct rule_set *rules,
                             int16_t *writers, struct diag *diag)
{
    bool goes_on = !writers && rules_come_last(preset, rules);
    struct preset *flat = goes_on ? preset_copy_settings(preset, diag) : preset_new(diag);
    bool ok = flat && (goes_on || !preset->description ||
                       (flat->description = string_list_take(
                            &flat->texts, memory_printf(diag, "%s", preset->description), diag)));
    for (int i = 0; ok && i < preset->part_count; i++) {
        const struct part *part = &preset->parts[i];
        struct reader reader = {flat, part->name, part->kind == PART_OBJECT ? part->text : "",
                                diag, i + 1,      writers};
        if (part->rule == NO_RULE ? !goes_on : rules->has[part->rule])
            ok = replay_part(&reader, preset, part);
    }
    if (ok)
        return flat;
    preset_free(flat);
    return NULL;
}

struct preset *preset_select(const struct preset *preset, const struct rule_set *matched,
                             enum art_kind kind, struct diag *diag)
{
    if (preset->rule_count == 0)
        return preset_copy(preset, diag);
    struct rule_set rules = *matched;
    for (int i = 0; i < preset->rule_count; i++) {
        const struct rule *rule = &preset->rules[i];
        rules.has[i] &= (!rule->kinds || (rule->kinds >> kind & 1)) &&
                        (rule->parent == NO_RULE || rules.has[rule->parent]);
    }
    return preset_replay(preset, &rules, NULL, diag);
}
