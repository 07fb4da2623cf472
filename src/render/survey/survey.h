/* Making the guesses about art, ahead of its bake. src/guess/ has the measures themselves. */
#pragma once

#include "guess/art_kind.h"
#include "guess/guesses.h"
#include "render/render.h"

/* The kind of art, which needs no look. The layout is not padded, and `found` has the maps that
 * exist, whether or not they were opened. The art can still be baked. */
bool survey_art_kind(struct art *art, const struct layout *layout, map_set found,
                     enum art_kind *kind, struct diag *diag);

/* Records in bake->guesses all that render_bake() would, with their notes and errors, and bakes
 * nothing. Neither of them records GUESS_ART. */
bool survey_guesses(const struct bake *bake, struct diag *diag);

/* States the guesses in a look, so that further images are taken as the one they were made for. */
void guesses_pin(const struct guesses *guesses, struct look *look);
