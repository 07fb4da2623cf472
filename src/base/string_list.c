#include "base/string_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

char *string_list_take(struct string_list *list, char *text, struct diag *diag)
{
    if (text && memory_reserve(&list->items, &list->capacity, list->count + 1, sizeof text, diag))
        return list->items[list->count++] = text;
    memory_fail(diag);
    free(text);
    return NULL;
}

bool string_list_add(struct string_list *list, const char *text, struct diag *diag)
{
    return string_list_take(list, strdup(text), diag);
}

bool string_list_add_all(struct string_list *list, const struct string_list *more,
                         struct diag *diag)
{
    for (size_t i = 0; i < more->count; i++)
        if (!string_list_add(list, more->items[i], diag))
            return false;
    return true;
}

static int compare_items(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void string_list_sort(struct string_list *list)
{
    if (list->count > 1)
        qsort(list->items, list->count, sizeof(char *), compare_items);
}

bool string_list_has(const struct string_list *list, const char *text)
{
    return list->count > 0 && bsearch(&text, list->items, list->count, sizeof text, compare_items);
}

void string_list_free(struct string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (struct string_list){0};
}

void string_list_sort_uniquely(struct string_list *list)
{
    size_t kept = 0;
    string_list_sort(list);
    for (size_t i = 0; i < list->count; i++)
        if (kept > 0 && strcmp(list->items[kept - 1], list->items[i]) == 0)
            free(list->items[i]);
        else
            list->items[kept++] = list->items[i];
    list->count = kept;
}
