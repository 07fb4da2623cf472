#include "base/os/names.h"

#include <ctype.h>

#include "base/glob.h"
#include "base/memory.h"
#include "base/os/folder.h"
#include "base/os/windows/wide.h"

#define SEPARATORS "/\\"

static bool is_separator(char c)
{
    return c && strchr(SEPARATORS, c);
}

size_t names_root_length(const char *path)
{
    if (isalpha((unsigned char)path[0]) && path[1] == ':')
        return 2 + is_separator(path[2]);
    if (!is_separator(path[0]) || !is_separator(path[1]) || is_separator(path[2]) || !path[2])
        return is_separator(path[0]);
    size_t length = 2;
    for (int part = 0; part < 2; part++) { /* the server, and its share */
        length += strcspn(path + length, SEPARATORS);
        length += is_separator(path[length]);
    }
    return length;
}

char *names_use_slashes(char *path)
{
    for (char *at = path; at && (at = strchr(at, '\\'));)
        *at = '/';
    return path;
}

uint32_t names_capital(uint32_t character)
{
    wchar_t unit = (wchar_t)character;
    return unit == character && CharUpperBuffW(&unit, 1) ? unit : character;
}

static bool make_capitals(const char *text, char capitals[PATH_MAX])
{
    wchar_t wide[PATH_MAX];
    return wide_from_utf8(text, wide) && wide_to_utf8(CharUpperW(wide), capitals);
}

/* Windows' own matching also tries short names, so that *.ase would take hero.aseprite. */
static bool name_matches(const char *pattern, const char *name)
{
    char capitals[PATH_MAX], glob[2 * PATH_MAX], *end = glob;
    if (!make_capitals(pattern, capitals))
        return false;
    for (const char *at = capitals; *at && *at != '/'; *end++ = *at++)
        if (*at == '[') /* it is common in names, and no wildcard here */
            *end++ = '\\';
    *end = '\0';
    return make_capitals(name, capitals) && glob_matches(glob, capitals);
}

static bool expand(const char *word, struct string_list *paths, struct diag *diag)
{
    const char *pattern = strpbrk(word, "*?");
    if (!pattern)
        return file_status(word).type == FILE_UNKNOWN || string_list_add(paths, word, diag);
    const char *rest = pattern + strcspn(pattern, "/");
    while (pattern > word + names_root_length(word) && pattern[-1] != '/')
        pattern--;
    struct string_list names = {0};
    char *folder = memory_printf(diag, "%.*s", (int)(pattern - word), word);
    bool ok = folder && ((*folder && !folder_exists(folder)) ||
                         folder_list_all(folder, *rest ? NULL : &names, &names, diag));
    string_list_sort(&names);
    for (size_t i = 0; ok && i < names.count; i++) {
        if (!name_matches(pattern, names.items[i]))
            continue;
        char *next = memory_printf(diag, "%s%s%s", folder, names.items[i], rest);
        ok = next && expand(next, paths, diag);
        free(next);
    }
    string_list_free(&names);
    free(folder);
    return ok;
}

/* No file's name has a * or a ?, so it does not matter whether the word was quoted. */
bool names_expand_wildcards(const char *word, struct string_list *paths, struct diag *diag)
{
    return !strpbrk(word, "*?") || expand(word, paths, diag);
}
