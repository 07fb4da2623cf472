/* Settings that are ready to bake with. */
#pragma once

#include "preset/preset.h"

struct style {
    struct settings settings;
    struct look_files files;
};

/* Resolves a preset, which must outlive the style, and reads the ramp, patterns and palette that
 * it names. Free the style even if this fails. */
bool style_load(struct style *style, const struct preset *preset, struct diag *diag);

void style_free(struct style *style);

enum { STYLE_MAX_FILES = LIMIT_LIST_ENTRIES + 2 };

/* Gives the paths of the files that were read for it, and returns their count. */
int style_files(const struct style *style, const char *paths[STYLE_MAX_FILES]);
