/* Presets and --set, merged into the settings in effect. */
#pragma once

#include <stdio.h>

#include "codec/codec.h"
#include "render/look.h"
#include "sheet/grid.h"

struct settings {
    struct look look;
    struct grid_params grid;
    struct encode_params encode;
};

/* What has been said so far, on top of the defaults. After a failure, it can only be freed. */
struct preset;

struct preset *preset_new(struct diag *diag);
struct preset *preset_copy(const struct preset *preset, struct diag *diag);

/* Accepts NULL. */
void preset_free(struct preset *preset);

/* Merges in a built-in preset or, if `name` has a slash, ends in .json or is "-", a file. */
bool preset_load(struct preset *preset, const char *name, struct diag *diag);

/* Applies KEY=VALUE. Setting frames.grid unsets frames.cells, and the other way round. */
bool preset_set(struct preset *preset, const char *assignment, struct diag *diag);

/* Applies KEY=FROM..TO at step `step` of `steps`, both ends included. */
bool preset_animate(struct preset *preset, const char *animation, int step, int steps,
                    struct diag *diag);

/* The preset files that were read, inherited ones too; NULL after the last. */
const char *preset_file(const struct preset *preset, int index);

/* What the last preset that was loaded says of itself, or NULL. */
const char *preset_description(const struct preset *preset);

/* Fills in every setting. The paths in them live until the preset changes or is freed. */
void preset_resolve(const struct preset *preset, struct settings *settings);

/* Writes the settings in effect as a preset that stands alone. */
void preset_write(const struct preset *preset, FILE *stream);

/* The names of the built-in presets; NULL after the last. */
const char *preset_builtin_name(int index);
