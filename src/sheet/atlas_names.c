/* The names of atlas files, and where the images are that they name. */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"
#include "sheet/contents.h"

/* The length of an atlas's extension at the end of `name`, or 0. */
static size_t extension_length(const char *name)
{
    static const char *const extensions[] = {".json", ".atlas", ".atlas.txt", ".pack", ".xml"};
    size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        size_t tail = strlen(extensions[i]);
        if (length > tail && strcasecmp(name + length - tail, extensions[i]) == 0)
            return tail;
    }
    return 0;
}

int atlas_stem_length(const char *name)
{
    size_t tail = extension_length(name);
    return (int)(strlen(name) - (tail ? tail : strlen(path_extension(name))));
}

bool atlas_has_extension(const char *path)
{
    return extension_length(path_name(path)) > 0;
}

const char *atlas_usual_extension(const struct atlas *atlas)
{
    return atlas->format->extension;
}

/* The path of `name` beside the atlas if a file is there, else NULL. */
static char *find_exactly(const struct atlas *atlas, const char *name, struct diag *diag)
{

    char *path = path_beside(atlas->path, name, diag);
    if (path && file_status(path).type == FILE_REGULAR)
        return path;
    free(path);
    return NULL;
}

static char *find_beside(const struct atlas *atlas, const struct name_index *index,
                         const char *name, struct diag *diag)
{
    char *path = find_exactly(atlas, name, diag);
    const char *spelling = path ? NULL : index->find(index->context, atlas->path, name, diag);
    return spelling ? find_exactly(atlas, spelling, diag) : path;
}

static char *find_by_name(const struct atlas *atlas, const struct name_index *index,
                          const char *image, struct diag *diag)
{
    char *name = memory_printf(diag, "%s", image);
    if (!name)
        return NULL;
    for (char *backslash = name; (backslash = strchr(backslash, '\\'));)
        *backslash = '/';
    char *path = find_exactly(atlas, name, diag);
    if (!path)
        path = find_beside(atlas, index, path_name(name), diag);
    free(name);
    return path;
}

static char *find_by_stem(const struct atlas *atlas, const struct name_index *index,
                          struct diag *diag)
{
    /* The empty one is for an atlas that is named after all of its image, as hero.png.json. */
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ""};
    const char *name = path_name(atlas->path);
    int stem_length = atlas_stem_length(name);
    bool has_two_extensions = memchr(name, '.', stem_length) != NULL;
    char *path = NULL;
    for (size_t i = 0; !path && i < COUNT_OF(extensions) - !has_two_extensions; i++) {
        char *image = memory_printf(diag, "%.*s%s", stem_length, name, extensions[i]);
        path = image ? find_beside(atlas, index, image, diag) : NULL;
        free(image);
    }
    return path;
}

char *atlas_find_page(const struct atlas *atlas, int page, const struct name_index *index,
                      struct diag *diag)
{
    const char *image = atlas->pages[page].image, *file = file_display_name(atlas->path);
    char *path = image ? find_by_name(atlas, index, image, diag) : NULL;
    if (!path && atlas->page_count == 1)
        path = find_by_stem(atlas, index, diag);
    if (!path && image)
        diag_fail(diag, "%s: cannot find its page \"%.500s\"; put the image beside it", file,
                  image);
    else if (!path)
        diag_fail(diag, "%s: names no image for page %d; give the image as the input, with --atlas",
                  file, page + 1);
    if (!diag_failed(diag))
        return path;
    free(path); /* with memory short, a better place may have been missed */
    return NULL;
}
