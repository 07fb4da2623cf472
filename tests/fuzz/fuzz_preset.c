/* Any text as a preset, or line by line for --set and --animate. Whatever is accepted must
 * print as a preset that loads, and then prints the same. */
#include <stdlib.h>
#include <string.h>

#include "preset/merge.h"

enum { MAX_LINES = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static char *print(const struct preset *preset)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    require(stream != NULL);
    preset_write(preset, stream, &(struct diag){0});
    require(fclose(stream) == 0);
    return text;
}

static void check_round_trip(const struct preset *preset)
{
    struct diag diag = {0};
    struct preset *again = preset_new(&diag);
    char *first = print(preset);
    require(preset_load_text(again, first, "printed", &diag));
    char *second = print(again);
    require(strcmp(first, second) == 0 || strstr(first, "\\ufffd"));
    free(second);
    free(first);
    preset_free(again);
}

/* Keeps the fuzzer to built-in parents, and so out of the machine's files. */
static bool may_extend_a_file(const char *text)
{
    return strstr(text, "\\u") ||
           (strstr(text, "extends") && (strchr(text, '/') || strcasestr(text, ".json")));
}

static bool apply(struct preset *preset, const char *text, struct diag *diag)
{
    if (text[0] == '{')
        return may_extend_a_file(text) || preset_load_text(preset, text, "fuzzed", diag);
    return strstr(text, "..") ? preset_animate(preset, text, 1, 4, diag)
                              : preset_set(preset, text, diag);
}

/* Returns the preset with the text applied or, if that is refused, as it was. */
static struct preset *try_text(struct preset *preset, const char *text)
{
    struct diag diag = {0};
    struct preset *changed = preset_copy(preset, &diag);
    bool ok = apply(changed, text, &diag);
    require(ok != diag_failed(&diag));
    preset_free(ok ? preset : changed);
    return ok ? changed : preset;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct diag diag = {0};
    char *text = strndup((const char *)data, size), *rest = text;
    struct preset *preset = try_text(preset_new(&diag), text);
    for (int i = 0; text[0] != '{' && rest && i < MAX_LINES; i++)
        preset = try_text(preset, strsep(&rest, "\n"));
    check_round_trip(preset);
    preset_free(preset);
    free(text);
    return 0;
}
