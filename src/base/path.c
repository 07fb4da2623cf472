#include "base/path.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/names.h"
#include "base/utf8.h"

bool path_is_dash(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

bool path_is_absolute(const char *path)
{
    return names_root_length(path) > 0;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path + names_root_length(path);
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_beside(const char *neighbour, const char *name, struct diag *diag)
{
    int folder_length = path_is_absolute(name) ? 0 : (int)(path_name(neighbour) - neighbour);
    return names_use_slashes(memory_printf(diag, "%.*s%s", folder_length, neighbour, name));
}

char *path_join(const char *folder, const char *name, struct diag *diag)
{
    bool needs_slash = *path_name(folder) != '\0';
    return memory_printf(diag, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_below(const char *top, const char *path)
{
    size_t length = strlen(top) - !*path_name(top);
    if (strncmp(path, top, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

void path_tidy(char *path)
{
    size_t kept = 0, root_length = names_root_length(path);
    if (root_length == 0 || path[root_length - 1] != '/')
        return; /* such as //server/share */
    path += root_length - 1;
    for (const char *name = path; *(name += strspn(name, "/"));) {
        size_t length = strcspn(name, "/");
        if (length == 2 && name[0] == '.' && name[1] == '.') {
            while (kept > 0 && path[--kept] != '/')
                continue;
        } else if (length != 1 || name[0] != '.') {
            path[kept++] = '/';
            memmove(path + kept, name, length);
            kept += length;
        }
        name += length;
    }
    path[kept > 0 ? kept : 1] = '\0';
}

int path_compare_naturally(const char *a, const char *b)
{
    static const char digits[] = "0123456789";
    const char *left = a, *right = b;
    while (*left && *right) {
        if (!isdigit((unsigned char)*left) || !isdigit((unsigned char)*right)) {
            if (*left != *right)
                break;
            left++;
            right++;
            continue;
        }
        left += strspn(left, "0");
        right += strspn(right, "0");
        size_t length = strspn(left, digits), other_length = strspn(right, digits);
        int order = length == other_length  ? strncmp(left, right, length)
                    : length < other_length ? -1
                                            : 1;
        if (order)
            return order;
        left += length;
        right += length;
    }
    return *left != *right ? (unsigned char)*left - (unsigned char)*right : strcmp(a, b);
}

/* A byte that is no part of a character stands for itself, beyond all characters. */
static uint32_t take_capital(const unsigned char **at)
{
    uint32_t character = *(*at)++;
    if (character < 0x80)
        return character - (character >= 'a' && character <= 'z' ? 'a' - 'A' : 0);
    int length = utf8_length(*at - 1);
    if (length == 0)
        return character << 24;
    character &= 0x7Fu >> length;
    while (--length > 0)
        character = character << 6 | (*(*at)++ & 0x3F);
    return names_capital(character);
}

int path_compare_caselessly(const char *a, const char *b)
{
    const unsigned char *left = (const unsigned char *)a, *right = (const unsigned char *)b;
    for (;;) {
        while (*left == *right && *left && *left < 0x80)
            left++, right++;
        uint32_t first = take_capital(&left), second = take_capital(&right);
        if (first != second || !first)
            return (first > second) - (first < second);
    }
}

char *path_relative(const char *from, const char *path, struct diag *diag)
{
    size_t shared = 0, ups = 0;
    if (strncmp(from, path, names_root_length(from)) != 0)
        return memory_printf(diag, "%s", path);
    for (size_t i = 0; from[i] && from[i] == path[i]; i++)
        if (from[i] == '/' || (!from[i + 1] && (!path[i + 1] || path[i + 1] == '/')))
            shared = i + 1;
    for (const char *rest = from + shared; *rest; rest++)
        ups += rest == from + shared || *rest == '/';
    const char *down = path + shared + (path[shared] == '/');
    char *way = memory_alloc(3 * ups + strlen(down) + 1, 1, diag);
    for (size_t i = 0; way && i < ups; i++)
        memcpy(way + 3 * i, "../", sizeof "../");
    if (way)
        memcpy(way + 3 * ups, down, strlen(down) + 1);
    return way;
}
