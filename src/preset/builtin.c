/* The presets that are compiled in. */
#include <string.h>

#include "base/nearest.h"
#include "preset/merge.h"

// clang-format off
#define EACH_BUILTIN(X) \
    X(cel) X(anime) X(comic) X(manga) X(newsprint) X(sketch) X(noir) X(pixel) X(torch) X(lineart)
// clang-format on
#define DECLARE_BUILTIN(name) extern const char name##_json[];
#define BUILTIN_ROW(name) {#name, name##_json},
#define BUILTIN_IN_SERIES(name) #name ", "

EACH_BUILTIN(DECLARE_BUILTIN)

static const struct {
    const char *name, *text;
} builtins[] = {EACH_BUILTIN(BUILTIN_ROW)};

const char *preset_builtin_name(int index)
{
    return (size_t)index < COUNT_OF(builtins) ? builtins[index].name : NULL;
}

const char *builtin_find(const char *name, struct diag *diag)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        if (strcmp(builtins[i].name, name) == 0)
            return builtins[i].text;
    struct nearest search = {.typed = name};
    for (size_t i = 0; i < COUNT_OF(builtins); i++)
        nearest_consider(&search, builtins[i].name);
    if (search.best)
        diag_fail(diag, "%s: no such built-in preset; did you mean %s?", name, search.best);
    else
        diag_fail(diag, "%.200s: no such built-in preset; use %sor a path with a slash or .json",
                  name, EACH_BUILTIN(BUILTIN_IN_SERIES));
    return NULL;
}
