/* Where the program starts on Windows: main() would get its words in a code page that lacks most
 * letters. */
#include "base/os/names.h"
#include "base/os/windows/wide.h"

enum { STATUS_NO_MEMORY_TO_START = 2 };

/* MinGW's own expansion would also take the values of options. */
int _dowildcard = 0; // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

int main(int argc, char **argv);
int wmain(int argc, wchar_t **wide);

/* Backslashes are separators, but in a word with a double quote: that is JSON, and no path. */
static char *word_from(const wchar_t *wide)
{
    int size = max_int(WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL), 1);
    char *word = calloc((size_t)size, 1), path[PATH_MAX];
    if (!word || !WideCharToMultiByte(CP_UTF8, 0, wide, -1, word, size, NULL, NULL))
        return word;
    if (strchr(word, '"'))
        return word;
    if (wide_to_path(wide, path))
        memcpy(word, path, strlen(path) + 1);
    return names_use_slashes(word);
}

int wmain(int argc, wchar_t **wide)
{
    static char **argv;
    argv = calloc((size_t)argc + 1, sizeof *argv);
    for (int i = 0; i < argc; i++)
        if (!argv || !(argv[i] = word_from(wide[i])))
            return STATUS_NO_MEMORY_TO_START;
    return main(argc, argv);
}
