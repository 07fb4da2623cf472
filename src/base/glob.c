/* Both levels, characters within a name and names within a path, go back only to their last star,
 * so no pattern takes exponential time. */
#include "base/glob.h"

#include <string.h>

#include "base/utf8.h"

static bool ends_name(const char *text)
{
    return *text == '\0' || *text == '/';
}

/* Returns what follows the set at `glob` if that has `c`, else NULL. */
static const char *match_set(const char *glob, const char *close, unsigned char c)
{
    bool is_negated = *++glob == '!', has = false;
    for (const char *at = glob + is_negated; at < close; at++) {
        unsigned char low = (unsigned char)*at, high = low;
        if (at[1] == '-' && at + 2 < close)
            high = (unsigned char)*(at += 2);
        has |= low <= c && c <= high;
    }
    return has != is_negated ? close + 1 : NULL;
}

/* Moves both past one character, if it matches. */
static bool match_one(const char **glob, const char **name)
{
    const char *at = *glob, *close = *at == '[' && at[1] ? strchr(at + 2, ']') : NULL;
    int length = 1;
    if (*at == '?' || close) {
        at = close ? match_set(at, close, (unsigned char)**name) : at + 1;
        length = max_int(utf8_length((const unsigned char *)*name), 1);
    } else {
        at += *at == '\\' && at[1];
        at = *at == **name ? at + 1 : NULL;
    }
    if (!at)
        return false;
    *glob = at;
    *name += length;
    return true;
}

static bool name_matches(const char *glob, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (!ends_name(name)) {
        if (*glob == '*') {
            after_star = ++glob;
            retry = name;
        } else if (ends_name(glob) || !match_one(&glob, &name)) {
            if (!after_star)
                return false;
            glob = after_star;
            name = ++retry;
        }
    }
    return ends_name(glob + strspn(glob, "*"));
}

static const char *next_name(const char *path)
{
    path += strcspn(path, "/");
    return path + (*path == '/');
}

bool glob_matches(const char *glob, const char *path)
{
    const char *after_stars = NULL, *retry = NULL;
    while (*path) {
        if (strncmp(glob, "**", 2) == 0 && ends_name(glob + 2)) {
            after_stars = glob = next_name(glob);
            retry = path;
        } else if (*glob && name_matches(glob, path)) {
            glob = next_name(glob);
            path = next_name(path);
        } else if (after_stars) {
            glob = after_stars;
            path = retry = next_name(retry);
        } else {
            return false;
        }
    }
    return *glob == '\0';
}
