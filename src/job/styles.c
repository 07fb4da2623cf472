#include "job/styles.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "preset/effect.h"

bool styles_step(const struct styles *styles, enum art_kind kind, int step, struct style *style,
                 struct preset **preset, struct diag *diag)
{
    const struct look_request *request = &styles->request;
    int index = styles->count > 1 ? (int)kind : 0;
    *style = styles->by_kind[index];
    *preset = NULL;
    if (request->range_count == 0)
        return true;
    bool ok = (*preset = preset_copy(styles->presets[index], diag));
    for (int i = 0; ok && i < request->range_count; i++)
        ok = preset_animate(*preset, request->ranges[i], step, request->steps, diag);
    if (ok)
        preset_resolve(*preset, &style->settings);
    return ok;
}

static bool moves_frames(const struct look *look)
{
    const struct frame_params *frames = &look->frames;
    return frames->pad.is_auto || !length_is_zero(frames->pad.length) || frames->shrink > 1 ||
           look->output.zoom > 1;
}

static bool check_steps(struct styles *styles, enum art_kind kind, struct diag *diag)
{
    bool ok = true;
    for (int step = 0; ok && step < styles->request.steps; step++) {
        struct style style;
        struct preset *preset;
        ok = styles_step(styles, kind, step, &style, &preset, diag);
        if (ok) {
            input_choices_add(&styles->choices, &style.settings);
            styles->moves_frames |= moves_frames(&style.settings.look);
        }
        preset_free(preset);
    }
    return ok;
}

static bool load(struct styles *styles, struct diag *diag)
{
    const struct look_request *request = &styles->request;
    bool is_guessed =
        request->art == ART_KIND_COUNT && preset_asks_art(request->preset, &styles->matched);
    styles->count = is_guessed ? ART_KIND_COUNT : 1;
    styles->choices.tells_art_kind = is_guessed;
    for (enum art_kind kind = 0; (int)kind < styles->count; kind++) {
        styles->presets[kind] = preset_select(request->preset, &styles->matched,
                                              is_guessed ? kind : request->art, diag);
        if (!styles->presets[kind] ||
            !style_load(&styles->by_kind[kind], styles->presets[kind], diag) ||
            !check_steps(styles, kind, diag))
            return false;
    }
    return true;
}

const struct styles *styles_find(struct styles **known, const struct look_request *request,
                                 const struct input_choices *choices, const char *path,
                                 struct diag *diag)
{
    struct rule_set matched;
    if (!preset_match_files(request->preset, path, &matched, diag))
        return NULL;
    for (const struct styles *styles = *known; styles; styles = styles->next)
        if (memcmp(&styles->matched, &matched, sizeof matched) == 0)
            return styles;
    struct styles *styles = memory_zeroed(1, sizeof *styles, diag);
    if (!styles)
        return NULL;
    styles->request = *request;
    styles->matched = matched;
    styles->choices = *choices;
    if (!load(styles, diag)) {
        styles_free(styles);
        return NULL;
    }
    styles->next = *known;
    return *known = styles;
}

void styles_free(struct styles *known)
{
    for (struct styles *next; known; known = next) {
        next = known->next;
        for (int i = 0; i < known->count; i++) {
            style_free(&known->by_kind[i]);
            preset_free(known->presets[i]);
        }
        free(known);
    }
}

bool styles_note_if_idle(const struct styles *known, const char *assignment, struct diag *diag)
{
    char reason[IDLE_REASON_BYTES] = "";
    bool is_idle = true, ok = true;
    for (; ok && is_idle && known; known = known->next) {
        for (int i = 0; ok && is_idle && i < 2 * known->count; i++) {
            struct style style;
            struct preset *step;
            ok = styles_step(known, i / 2, i % 2 * (known->request.steps - 1), &style, &step, diag);
            is_idle =
                ok && preset_key_is_idle(step ? step : known->presets[i / 2], assignment, reason);
            preset_free(step);
        }
    }
    if (is_idle)
        diag_note(diag, "%.*s: has no effect while %s", (int)strcspn(assignment, "="), assignment,
                  reason);
    return ok;
}
