/* What stands in for the C library's sort and search trees. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/tree.h"

struct item {
    int key, place, padding;
};

static int comparisons;

static int compare_keys(const void *a, const void *b)
{
    comparisons++;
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

static void count_release(void *item)
{
    ((struct item *)item)->place++;
}

static void a_tree_of_ordered_items_stays_shallow(void **state)
{
    (void)state;
    enum { COUNT = 20000 };
    static struct item items[COUNT];
    void *tree = NULL;
    comparisons = 0;
    for (int i = 0; i < COUNT; i++) {
        items[i].key = i;
        assert_ptr_equal(*(void **)tsearch(&items[i], &tree, compare_keys), &items[i]);
    }
    for (int i = 0; i < COUNT; i += 2)
        assert_non_null(tdelete(&items[i], &tree, compare_keys));
    for (int i = 0; i < COUNT; i++) {
        void **node = tfind(&(struct item){.key = i}, &tree, compare_keys);
        assert_ptr_equal(node ? *node : NULL, i % 2 ? &items[i] : NULL);
    }
    assert_ptr_equal(*(void **)tsearch(&(struct item){.key = 1}, &tree, compare_keys), &items[1]);
    assert_in_range(comparisons, COUNT, 100 * COUNT);
    tree_free(&tree, compare_keys, count_release);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(items[i].place, i % 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_items_keep_their_order),
        cmocka_unit_test(a_tree_of_ordered_items_stays_shallow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
