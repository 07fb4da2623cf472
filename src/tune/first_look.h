/* The look that the page starts with. */
#pragma once

#include "cli/options.h"
#include "tune/look_file.h"

/* Returns a list of presets that give it when they are merged, to be deleted: first the file as it
 * is, made to extend each -p, and then one for each -s. With neither a file nor a -p it is cel. */
cJSON *first_look_layers(struct look_file *file, const struct options *options, struct diag *diag);
