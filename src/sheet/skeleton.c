/* Finding the Spine skeleton that a libGDX atlas belongs to. Neither file names the other, but
 * Spine exports hero.atlas or hero-pma.atlas beside hero.skel, hero.json or hero-pro.json. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"
#include "sheet/contents.h"

/* JSON of that name may be anything, such as the same frames for another engine. */
static bool is_skeleton(const char *path, struct diag *diag)
{
    if (file_status(path).type != FILE_REGULAR)
        return false;
    if (strcmp(path_extension(path), ".json") != 0)
        return true;
    struct diag reading = {0};
    size_t size;
    char *text = file_read(path, LIMIT_ATLAS_BYTES, "a skeleton", &size, &reading);
    bool has_bones = text && strstr(text, "\"bones\"");
    free(text);
    return reading.error_number == ENOMEM ? memory_fail(diag) : has_bones;
}

static char *find_with_stem(const char *path, int length, struct diag *diag)
{
    static const char *const editions[] = {"", "-pro", "-ess"};
    static const char *const extensions[] = {".skel", ".skel.bytes", ".json"};
    for (size_t i = 0; i < COUNT_OF(editions) * COUNT_OF(extensions); i++) {
        char *candidate =
            memory_printf(diag, "%.*s%s%s", length, path, editions[i / COUNT_OF(extensions)],
                          extensions[i % COUNT_OF(extensions)]);
        if (!candidate || is_skeleton(candidate, diag))
            return candidate;
        free(candidate);
    }
    return NULL;
}

bool atlas_find_skeleton(struct atlas *atlas, struct diag *diag)
{
    const char *name = path_name(atlas->path), *end = name + atlas_stem_length(name);
    for (; !atlas->skeleton && end > name; end--)
        if (*end && strchr(".-_@", *end))
            atlas->skeleton = find_with_stem(atlas->path, (int)(end - atlas->path), diag);
    atlas->is_one_figure = atlas->skeleton != NULL;
    return !diag_failed(diag);
}

const char *atlas_skeleton(const struct atlas *atlas)
{
    return atlas->skeleton;
}
