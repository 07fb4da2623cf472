/* Atlas files are compared as text. What an editor or a checkout changes on its own does not
 * count: a byte-order mark, line ends, blank lines, and the spacing of JSON. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/json.h"
#include "base/memory.h"
#include "diff/judge.h"

#define BLANKS " \t\r\n"

struct line {
    const char *start;
    size_t length; /* without blanks at either end; 0 after the last line */
    int number;
};

static void next_line(struct line *line)
{
    const char *at = line->start + line->length;
    for (; *at && strchr(BLANKS, *at); at++)
        line->number += *at == '\n';
    line->start = at;
    line->length = strcspn(at, "\r\n");
    while (line->length && strchr(BLANKS, at[line->length - 1]))
        line->length--;
}

/* The first line of `actual` that differs, or 0. */
static int first_changed_line(const char *expected, const char *actual)
{
    struct line a = {expected, 0, 1}, b = {actual, 0, 1};
    do {
        next_line(&a);
        next_line(&b);
        if (a.length != b.length || memcmp(a.start, b.start, a.length) != 0)
            return b.number;
    } while (a.length);
    return 0;
}

/* Returns NULL for text that is not JSON. cJSON_Compare() is quadratic in an object's members. */
static char *compact_json(const char *text, struct diag *diag)
{
    struct diag syntax = {0};
    cJSON *json = json_parse(text, "", &syntax);
    char *compact = json ? cJSON_PrintUnformatted(json) : NULL;
    if (!compact && (json || syntax.error_number == ENOMEM))
        memory_fail(diag);
    cJSON_Delete(json);
    return compact;
}

static bool are_same_json(const char *expected, const char *actual, struct diag *diag)
{
    char *a = compact_json(expected, diag), *b = a ? compact_json(actual, diag) : NULL;
    bool same = b && strcmp(a, b) == 0;
    free(a);
    free(b);
    return same;
}

static bool compare_text(struct pair *pair, struct diag *diag)
{
    char *expected = file_read_text(pair->expected.path, LIMIT_ATLAS_BYTES, "an atlas", diag);
    char *actual = file_read_text(pair->actual.path, LIMIT_ATLAS_BYTES, "an atlas", diag);
    int line = expected && actual ? first_changed_line(expected, actual) : 0;
    if (line && !are_same_json(expected, actual, diag)) {
        pair->verdict = VERDICT_CHANGED;
        pair->line = line;
    }
    free(expected);
    free(actual);
    return !diag_failed(diag);
}

/* Whether the file sets out to be an atlas. If it is not a sound one, `diag` says why. */
static bool is_meant_as_atlas(const struct diff_file *file, struct diag *diag)
{
    bool is_other_file = false;
    if (!file->exists)
        return false;
    atlas_free(atlas_read(file->path, &is_other_file, diag));
    return !is_other_file;
}

bool diff_judge_atlases(const struct diff *diff, struct pair *pair, struct diag *diag)
{
    struct diag flaws = {0};
    bool is_atlas = is_meant_as_atlas(&pair->actual, &flaws);
    is_atlas |= is_meant_as_atlas(&pair->expected, &flaws);
    if (!is_atlas && diff->of_folders) {
        pair->verdict = VERDICT_IGNORED;
        return true;
    }
    diag_merge(diag, &flaws);
    if (diag_failed(diag))
        return false;
    if (pair->expected.exists && pair->actual.exists)
        return compare_text(pair, diag);
    pair->verdict = pair->actual.exists ? VERDICT_EXTRA : VERDICT_MISSING;
    return true;
}
