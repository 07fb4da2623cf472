/* Which style an input is baked with: by the preset's rules, and by the step of --animate. */
#pragma once

#include "discover/input.h"
#include "job/style.h"

/* What the command line says about the look. */
struct look_request {
    const struct preset *preset;
    const char *const *ranges; /* KEY=FROM..TO */
    int range_count;
    int steps;         /* 1 without ranges */
    enum art_kind art; /* from --art, or ART_KIND_COUNT to tell it from the pixels */
};

/* The styles of all files that the same rules match: one, or one for each kind of art. */
struct styles {
    struct look_request request;
    struct rule_set matched;
    int count;
    struct preset *presets[ART_KIND_COUNT];
    struct style by_kind[ART_KIND_COUNT];
    struct input_choices choices; /* with the maps that any of them uses, at any step */
    bool moves_frames;            /* any of them pads, shrinks or zooms */
    struct styles *next;
};

/* Returns the styles for a file, from the list `*known` or newly loaded into it, with every step
 * checked. `path` may be NULL, for none in particular. The preset must outlive the list. */
const struct styles *styles_find(struct styles **known, const struct look_request *request,
                                 const struct input_choices *choices, const char *path,
                                 struct diag *diag);

/* Frees a list. */
void styles_free(struct styles *known);

/* The style of one step. `kind` counts only if there is one for each. The style borrows the files
 * of `styles`, and is done with once `*preset` is freed. Any thread may call this. */
bool styles_step(const struct styles *styles, enum art_kind kind, int step, struct style *style,
                 struct preset **preset, struct diag *diag);

/* Adds a note if KEY=... does nothing in any of a list's styles, at its first step or its last. */
bool styles_note_if_idle(const struct styles *known, const char *assignment, struct diag *diag);
