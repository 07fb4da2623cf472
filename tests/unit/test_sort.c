/* The sort that stands in for qsort(). */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

struct item {
    int key, place, padding;
};

static int compare_keys(const void *a, const void *b)
{
    return ((const struct item *)a)->key - ((const struct item *)b)->key;
}

static void equal_items_keep_their_order(void **state)
{
    (void)state;
    struct item items[200];
    uint32_t random = 1;
    for (int count = 0; count <= 200; count++) {
        for (int i = 0; i < count; i++) {
            random = random * 1664525 + 1013904223;
            items[i] = (struct item){.key = (int)(random >> 29), .place = i};
        }
        qsort(items, (size_t)count, sizeof *items, compare_keys);
        for (int i = 1; i < count; i++)
            assert_true(items[i - 1].key * count + items[i - 1].place <
                        items[i].key * count + items[i].place);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(equal_items_keep_their_order)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
