/* The settings of a run: one style, or one for each step of an animation. */
#pragma once

#include "discover/input.h"
#include "job/style.h"

/* The caller fills in the first group. */
struct recipe {
    const struct preset *preset;
    const char *const *animations; /* KEY=FROM..TO */
    int animation_count;
    int steps; /* 1 without animations */

    struct style style;
    bool pads; /* at any step */
};

/* Checks every step, and adds what each uses to `choices`. Free the recipe even if this fails. */
bool recipe_load(struct recipe *recipe, struct input_choices *choices, struct diag *diag);

void recipe_free(struct recipe *recipe);

/* The style of one step. It borrows the recipe's files, and is done with once `*preset` is freed.
 * Any thread may call this. */
bool recipe_step(const struct recipe *recipe, int step, struct style *style, struct preset **preset,
                 struct diag *diag);
