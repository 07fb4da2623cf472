/* Baking sheets as they are laid out: an image for each page and step, and the atlas beside them.
 */
#pragma once

#include "job/outputs.h"

/* The job's first page is open. */
bool sheets_bake(struct job *job, struct opened_input *opened, struct output_set *outputs,
                 struct diag *diag);
