/* What planning a batch asks of a finder, beyond finder_find(). */
#pragma once

#include "discover/atlas_files.h"
#include "discover/input.h"

/* Hands over the names that a walk found in a folder, which then need not be listed again.
 * `folder` ends in a slash. Returns its listing, which may be an earlier one. */
const struct listing *finder_adopt(struct finder *finder, const char *folder,
                                   struct string_list *names, struct diag *diag);

/* Sets *albedo to the name of an image beside `path` whose map that is, or to NULL. */
bool finder_find_albedo(struct finder *finder, const char *path,
                        const struct input_choices *choices, const char **albedo,
                        struct diag *diag);

const struct atlas_file *finder_read_atlas(struct finder *finder, const char *path,
                                           struct diag *diag);

/* Finds one page of an atlas, and its maps. */
bool finder_find_page(struct finder *finder, const struct atlas_file *file, int page,
                      const struct input_choices *choices, struct input *input, struct diag *diag);
