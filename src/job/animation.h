/* The settings at each step of --animate. A run without it has one step. */
#pragma once

#include "discover/input.h"
#include "job/style.h"

/* The caller fills in the first group. */
struct animation {
    const struct preset *preset;
    const char *const *ranges; /* KEY=FROM..TO */
    int range_count;
    int steps; /* 1 without animations */

    struct style style;
    bool pads; /* at any step */
};

/* Checks every step, and adds what each uses to `choices`. Free the animation even if this fails.
 */
bool animation_load(struct animation *animation, struct input_choices *choices, struct diag *diag);

void animation_free(struct animation *animation);

/* The style of one step. It borrows the animation's files, and is done with once `*preset` is
 * freed. Any thread may call this. */
bool animation_step(const struct animation *animation, int step, struct style *style,
                    struct preset **preset, struct diag *diag);
