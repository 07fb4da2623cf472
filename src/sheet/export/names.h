/* Giving out names that a format can hold, each once. */
#pragma once

#include "base/diag.h"

/* Starts as {0}, but for `forbidden`. */
struct name_set {
    const char *forbidden; /* these, control characters and bad UTF-8 become underscores */
    void *tree;
};

/* Returns `wanted` made safe and, if that is taken, with ~2, ~3 and so on after it. The name lives
 * as long as the set. */
const char *name_set_claim(struct name_set *set, const char *wanted, struct diag *diag);

/* Whether a name is safe as it is. */
bool name_is_safe(const char *name, const char *forbidden);

void name_set_free(struct name_set *set);
