#include "base/path.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

bool path_is_dash(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *name = path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

char *path_beside(const char *neighbour, const char *name, struct diag *diag)
{
    int folder_length = name[0] == '/' ? 0 : (int)(path_name(neighbour) - neighbour);
    return memory_printf(diag, "%.*s%s", folder_length, neighbour, name);
}

char *path_join(const char *folder, const char *name, struct diag *diag)
{
    bool needs_slash = *path_name(folder) != '\0';
    return memory_printf(diag, "%s%s%s", folder, needs_slash ? "/" : "", name);
}

const char *path_below(const char *top, const char *path)
{
    size_t length = top[1] ? strlen(top) : 0;
    if (strncmp(path, top, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

void path_tidy(char *path)
{
    size_t kept = 0;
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

char *path_relative(const char *from, const char *path, struct diag *diag)
{
    size_t shared = 0, ups = 0;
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
