/* Presets and --set, merged into the settings in effect. */
#pragma once

#include <stdio.h>

#include "codec/codec.h"
#include "guess/art_kind.h"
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

/* The same for the text of a file `name`, which need not exist. */
bool preset_load_text(struct preset *preset, const char *text, const char *name, struct diag *diag);

/* Applies KEY=VALUE. Setting frames.grid unsets frames.cells, and the other way round. */
bool preset_set(struct preset *preset, const char *assignment, struct diag *diag);

/* For a preset without rules. Applies KEY=FROM..TO at step `step` of `steps`, both ends included.
 */
bool preset_animate(struct preset *preset, const char *animation, int step, int steps,
                    struct diag *diag);

/* The preset files that were read, inherited ones too; NULL after the last. */
const char *preset_file(const struct preset *preset, int index);

/* What the last preset that was loaded says of itself, or NULL. */
const char *preset_description(const struct preset *preset);

/* Some of a preset's rules. Starts as {0}. */
struct rule_set {
    bool has[LIMIT_RULES];
};

/* Finds the rules whose `files` let this path through. NULL matches no glob. */
bool preset_match_files(const struct preset *preset, const char *path, struct rule_set *matched,
                        struct diag *diag);

/* Whether the kind of art can make a difference to such a file. */
bool preset_asks_art(const struct preset *preset, const struct rule_set *matched);

/* Returns a preset without rules, for such a file with art of this kind. ART_KIND_COUNT is none. */
struct preset *preset_select(const struct preset *preset, const struct rule_set *matched,
                             enum art_kind kind, struct diag *diag);

/* Fills in every setting, as it is where no rule matches. The paths in them live until the preset
 * changes or is freed. */
void preset_resolve(const struct preset *preset, struct settings *settings);

/* Writes the settings in effect, and the rules, as a preset that stands alone. */
bool preset_write(const struct preset *preset, FILE *stream, struct diag *diag);

/* Writes only what differs from the presets that it extends, and names them: the first preset that
 * was loaded if that is built in, else those in that file's "extends". */
bool preset_write_changes(const struct preset *preset, FILE *stream, struct diag *diag);

/* The names of the built-in presets; NULL after the last. */
const char *preset_builtin_name(int index);

/* ART_KIND_COUNT for a word that is none. */
enum art_kind art_kind_named(const char *name);
