/* The verdict on one pair of files. Different pairs may be judged on different threads. */
#pragma once

#include "diff/diff.h"

/* Also draws the difference, where the request has a use for it. */
bool diff_judge_images(const struct diff *diff, struct pair *pair, int threads, struct diag *diag);

bool diff_judge_atlases(const struct diff *diff, struct pair *pair, struct diag *diag);

/* Frames that the user gave for one image must fit it. Those that were found beside it, or given
 * for a whole folder, are a help that the comparison can do without. */
INLINE bool diff_frames_must_fit(const struct diff *diff)
{
    const struct input_choices *choices = &diff->request->choices;
    return !diff->of_folders && (choices->has_grid || input_choice_is_file(choices->atlas));
}
