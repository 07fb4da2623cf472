/* Search trees of <search.h>. */
#pragma once

#include <search.h>

/* Empties a tree, and releases each of its items. */
static inline void tree_free(void **tree, int (*compare)(const void *a, const void *b),
                             void (*release)(void *item))
{
    while (*tree) {
        void *item = *(void **)*tree;
        tdelete(item, tree, compare);
        release(item);
    }
}
