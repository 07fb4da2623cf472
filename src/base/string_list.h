/* A growing list of strings that it owns. */
#pragma once

#include "base/diag.h"

/* Starts as {0}. */
struct string_list {
    char **items;
    size_t count, capacity;
};

/* Takes over `text` and returns it, or frees it and returns NULL. NULL, from an allocation that
 * failed, is a failure. */
char *string_list_take(struct string_list *list, char *text, struct diag *diag);

/* Adds a copy of `text`. */
bool string_list_add(struct string_list *list, const char *text, struct diag *diag);

bool string_list_add_all(struct string_list *list, const struct string_list *more,
                         struct diag *diag);

/* Into the order of strcmp(). */
void string_list_sort(struct string_list *list);

/* The same, and drops repeats. */
void string_list_sort_uniquely(struct string_list *list);

/* The list must be sorted. */
bool string_list_has(const struct string_list *list, const char *text);

/* Leaves the list empty. */
void string_list_free(struct string_list *list);
