/* A merge sort that keeps equal items in their order. The Makefile puts it in the place of qsort(),
 * whose order among them differs between C libraries, and would show in the pictures. */
#include <stdlib.h>
#include <string.h>

enum { FEW_ITEMS = 4 };

struct sorting {
    size_t size;
    int (*compare)(const void *a, const void *b);
    char *spare; /* room for half of the items; without it, sorting is slow */
};

static void swap_bytes(char *a, char *b, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void insert_each(const struct sorting *sorting, char *items, size_t count)
{
    size_t size = sorting->size;
    for (size_t i = 1; i < count; i++)
        for (char *at = items + i * size; at > items && sorting->compare(at - size, at) > 0;
             at -= size)
            swap_bytes(at - size, at, size);
}

static void merge_sort(const struct sorting *sorting, char *items, size_t count)
{
    if (count <= FEW_ITEMS || !sorting->spare) {
        insert_each(sorting, items, count);
        return;
    }
    size_t size = sorting->size, half = count / 2;
    char *right = items + half * size, *end = items + count * size;
    merge_sort(sorting, items, half);
    merge_sort(sorting, right, count - half);
    if (sorting->compare(right - size, right) <= 0)
        return;
    char *left = memcpy(sorting->spare, items, half * size);
    for (char *to = items; to < right; to += size) {
        char **from = right < end && sorting->compare(left, right) > 0 ? &right : &left;
        memcpy(to, *from, size);
        *from += size;
    }
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): <stdlib.h> declares it
void sort_stably(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    struct sorting sorting = {size, compare, count > FEW_ITEMS ? malloc(count / 2 * size) : NULL};
    merge_sort(&sorting, items, count);
    free(sorting.spare);
}
