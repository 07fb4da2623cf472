/* The search trees of <search.h>, as treaps. The Makefile puts these in the place of the C
 * library's, which on Windows and macOS are not balanced: frames that come in order would take
 * quadratic time. */
#include <search.h>
#include <stdint.h>
#include <stdlib.h>

typedef int comparison(const void *a, const void *b);

/* Callers read a node as a pointer to its item. */
struct node {
    const void *item;
    void *children[2]; /* the lesser, and the greater */
};

/* No node has a higher one than its parent. A hash of the address is as good as a random number. */
static uint64_t priority_of(const struct node *node)
{
    uint64_t bits = (uintptr_t)node * 0x9E3779B97F4A7C15u;
    return (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
}

/* Turns the child on that side into the parent. */
static void rotate(void **link, int side)
{
    struct node *parent = *link, *child = parent->children[side];
    parent->children[side] = child->children[!side];
    child->children[!side] = parent;
    *link = child;
}

/* What points to the item's node, or would. */
static void **link_to(const void *item, void **link, comparison *compare)
{
    for (struct node *node; (node = *link);) {
        int order = compare(item, node->item);
        if (order == 0)
            break;
        link = &node->children[order > 0];
    }
    return link;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): <search.h> declares them
void *tree_find(const void *item, void *const *root, comparison *compare)
{
    return *link_to(item, (void **)root, compare);
}

void *tree_search(const void *item, void **root, comparison *compare)
{
    struct node *node = *root;
    if (!node) {
        if ((node = malloc(sizeof *node)))
            *node = (struct node){.item = item};
        return *root = node;
    }
    int order = compare(item, node->item), side = order > 0;
    if (order == 0)
        return node;
    struct node *found = tree_search(item, &node->children[side], compare);
    if (found && found == node->children[side] && priority_of(found) > priority_of(node))
        rotate(root, side);
    return found;
}

void *tree_delete(const void *item, void **root, comparison *compare)
{
    void **link = link_to(item, root, compare);
    struct node *node = *link;
    if (!node)
        return NULL;
    while (node->children[0] && node->children[1]) {
        int side = priority_of(node->children[1]) > priority_of(node->children[0]);
        rotate(link, side);
        link = &((struct node *)*link)->children[!side];
    }
    *link = node->children[!node->children[0]];
    free(node);
    return root;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
