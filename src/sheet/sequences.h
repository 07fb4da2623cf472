/* Frames whose names make a sequence, as walk_1.png and walk_2.png do. */
#pragma once

#include "image/timeline.h"

struct numbered_name {
    int stem_length;
    int number; /* or -1 if the name ends in none */
};

/* Splits "walk_01.png", "walk (1)" or "walk[1]" into "walk" and 1. */
struct numbered_name name_split_number(const char *name);

/* Makes an animation of each stem that several frames have, in a timeline without tags.
 * Its frames are brought together, where the first of them was, in the order of their numbers. */
bool timeline_tag_sequences(struct timeline *timeline, struct diag *diag);
