/* Finds the word that a mistyped one was meant to be. */
#pragma once

#include "base/common.h"

/* Starts as {.typed = word}. */
struct nearest {
    const char *typed;
    const char *best; /* NULL while no candidate is near enough to suggest */
    int distance;
};

void nearest_consider(struct nearest *search, const char *candidate);
