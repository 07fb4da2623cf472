/* The finder caches folder listings and atlas files. This is its interface for planning a batch. */
#pragma once

#include "discover/atlas_files.h"
#include "discover/input.h"

/* Caches the names that a walk found in `folder`, which ends in a slash, so that it is not listed
 * again. Returns the cached listing. */
const struct listing *finder_adopt(struct finder *finder, const char *folder,
                                   struct string_list *names, struct diag *diag);

/* If `path` is the map of an image beside it, sets *albedo to that image's name, else to NULL. */
bool finder_find_albedo(struct finder *finder, const char *path,
                        const struct input_choices *choices, const char **albedo,
                        struct diag *diag);

const struct atlas_file *finder_read_atlas(struct finder *finder, const char *path,
                                           struct diag *diag);

/* Finds one page of an atlas, and its maps. */
bool finder_find_page(struct finder *finder, const struct atlas_file *file, int page,
                      const struct input_choices *choices, struct input *input, struct diag *diag);
