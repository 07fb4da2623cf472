#include "job/replacing.h"

#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/os/files.h"
#include "base/path.h"
#include "codec/codec.h"
#include "sheet/atlas.h"

enum { START_BYTES = 1024 };

static bool is_atlas(const char *path, const char *start)
{
    bool is_other_file = false;
    if (strncmp(start, "[gd_resource", strlen("[gd_resource")) == 0)
        return strstr(start, "type=\"SpriteFrames\"") == start + strlen("[gd_resource ");
    atlas_free(atlas_read(path, &is_other_file, &(struct diag){0}));
    return !is_other_file;
}

static bool is_page(const char *start)
{
    start += strspn(start, "\xEF\xBB\xBF \t\r\n");
    return strncasecmp(start, "<!doctype html", strlen("<!doctype html")) == 0 ||
           strncasecmp(start, "<html", strlen("<html")) == 0;
}

/* Rules without recipes or variables. The first line may be all targets. */
static bool is_depfile(const char *start, size_t size)
{
    return strcspn(start, "\t\"'=;<>") == size && strcspn(start, ":") <= strcspn(start, "\n") &&
           (strchr(start, ':') || size == START_BYTES - 1);
}

bool replacing_is_allowed(const char *path, enum replaceable what)
{
    if (what == REPLACE_ANY || path_is_dash(path))
        return true;
    struct file_status status = file_status(path);
    if (status.type != FILE_REGULAR || status.size == 0)
        return true;
    if (what == REPLACE_BAKED_IMAGE)
        return codec_file_is_ours(path);
    char start[START_BYTES];
    size_t size = file_read_start(path, start, sizeof start);
    if (what == REPLACE_IMAGE) {
        const struct format *format = format_by_content(start, size);
        return format && format->create_sink;
    }
    return what == REPLACE_ATLAS  ? is_atlas(path, start)
           : what == REPLACE_PAGE ? is_page(start)
                                  : is_depfile(start, size);
}

bool replacing_check(const char *path, enum replaceable what, struct diag *diag)
{
    static const char *const nouns[] = {
        [REPLACE_IMAGE] = "an image",    [REPLACE_BAKED_IMAGE] = "an image that celbake wrote",
        [REPLACE_ATLAS] = "an atlas",    [REPLACE_PAGE] = "a web page",
        [REPLACE_DEPFILE] = "a depfile",
    };
    return replacing_is_allowed(path, what) ||
           diag_fail(
               diag,
               "%s: exists, and is not %s; choose another output, or add --force to replace it",
               path, nouns[what]);
}
