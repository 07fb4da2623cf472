/* Writing frames as what -o names: an atlas, an animation, or else a grid. */
#pragma once

#include "job/outputs.h"

/* Writes the clips of these jobs. The set has the file that -o names, for each step if it names
 * steps. */
bool deliver_clips(struct output_set *outputs, struct job *jobs, size_t job_count,
                   struct diag *diag);

/* Adds the JSON for a sheet, which is the output with the number `sheet`. */
bool deliver_description(struct output_set *outputs, size_t sheet, const struct layout *layout,
                         const struct timeline *timeline, const struct delivery *delivery,
                         struct diag *diag);
