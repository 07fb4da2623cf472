#include "sheet/export/names.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/tree.h"
#include "base/utf8.h"

struct claim {
    char *name;
    int copies; /* the last number that was tried after it */
};

/* The length of the character at `c` in `name`, or 0 if it is unsafe. Readers trim the spaces
 * around a name, and XML has no U+FFFE and U+FFFF. */
static int safe_length(const char *name, const char *c, const char *forbidden)
{
    bool is_outer_space = *c == ' ' && (c == name || !c[1]);
    if ((unsigned char)*c < ' ' || is_outer_space || strchr(forbidden, *c) ||
        strncmp(c, "\xEF\xBF\xBE", 3) == 0 || strncmp(c, "\xEF\xBF\xBF", 3) == 0)
        return 0;
    return utf8_length((const unsigned char *)c);
}

bool name_is_safe(const char *name, const char *forbidden)
{
    const char *c = name;
    for (int length; (length = safe_length(name, c, forbidden));)
        c += length;
    return c > name && !*c;
}

static char *make_safe(const char *wanted, const char *forbidden, struct diag *diag)
{
    char *name = memory_printf(diag, "%s", *wanted ? wanted : "_");
    for (char *c = name; c && *c; c += safe_length(name, c, forbidden))
        if (safe_length(name, c, forbidden) == 0)
            *c = '_';
    return name;
}

static int compare_claims(const void *a, const void *b)
{
    return strcmp(((const struct claim *)a)->name, ((const struct claim *)b)->name);
}

static void free_claim(void *claim)
{
    free(((struct claim *)claim)->name);
    free(claim);
}

/* Takes over `name`. Returns the claim on it, which may be an earlier one, or NULL. */
static struct claim *enter(struct name_set *set, char *name, bool *is_new, struct diag *diag)
{
    struct claim *claim = name ? memory_alloc(1, sizeof *claim, diag) : NULL, **node = NULL;
    if (claim) {
        *claim = (struct claim){name, 1};
        node = tsearch(claim, &set->tree, compare_claims);
    }
    *is_new = node && *node == claim;
    if (!*is_new) {
        free(name);
        free(claim);
    }
    if (!node)
        memory_fail(diag);
    return node ? *node : NULL;
}

const char *name_set_claim(struct name_set *set, const char *wanted, struct diag *diag)
{
    bool is_new;
    struct claim *first = enter(set, make_safe(wanted, set->forbidden, diag), &is_new, diag);
    struct claim *claim = first;
    while (claim && !is_new)
        claim =
            enter(set, memory_printf(diag, "%s~%d", first->name, ++first->copies), &is_new, diag);
    return claim ? claim->name : NULL;
}

void name_set_free(struct name_set *set)
{
    tree_free(&set->tree, compare_claims, free_claim);
}
