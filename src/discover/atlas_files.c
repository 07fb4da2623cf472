#include "discover/atlas_files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/tree.h"

static void free_file(void *item)
{
    struct atlas_file *file = item;
    for (int page = 0; page < file->page_count; page++)
        free(file->pages[page].path);
    free(file->pages);
    atlas_free(file->atlas);
    free(file->error);
    free(file->path);
    free(file);
}

void atlas_files_free(struct atlas_files *files)
{
    tree_free(&files->tree, identity_compare, free_file);
}

/* A missing page is no error yet: the run may be about another one. */
static bool find_pages(struct atlas_file *file, const struct name_index *names, struct diag *diag)
{
    file->pages = memory_zeroed(atlas_page_count(file->atlas), sizeof *file->pages, diag);
    if (!file->pages)
        return false;
    file->page_count = atlas_page_count(file->atlas);
    for (int index = 0; index < file->page_count; index++) {
        struct atlas_page_file *page = &file->pages[index];
        struct diag missing = {0};
        page->path = atlas_find_page(file->atlas, index, names, &missing);
        if (page->path)
            identity_of(page->path, &page->identity, &missing);
        if (missing.error_number == ENOMEM)
            return memory_fail(diag);
    }
    return true;
}

/* A file that is no sound atlas is kept too, so that it is not read again for each image. */
static bool fill_file(struct atlas_file *file, const char *path, const struct name_index *names,
                      struct diag *diag)
{
    struct diag reading = {0};
    file->path = memory_printf(diag, "%s", path);
    if (!file->path)
        return false;
    file->atlas = atlas_read(file->path, &file->is_other_file, &reading);
    if (file->atlas || reading.error_number == ENOMEM) {
        diag_merge(diag, &reading);
        return file->atlas && find_pages(file, names, diag);
    }
    file->error = memory_printf(diag, "%s", reading.error);
    return file->error != NULL;
}

static const struct atlas_file *read_once(struct atlas_files *files, const char *path,
                                          struct diag *diag)
{
    struct identity identity;
    if (!identity_of(path, &identity, diag))
        return NULL;
    struct atlas_file **known = tfind(&identity, &files->tree, identity_compare);
    if (known)
        return *known;
    struct atlas_file *file = memory_zeroed(1, sizeof *file, diag);
    if (!file)
        return NULL;
    file->identity = identity;
    if (fill_file(file, path, &files->index, diag) &&
        (tsearch(file, &files->tree, identity_compare) || memory_fail(diag)))
        return file;
    free_file(file);
    return NULL;
}

const struct atlas_file *atlas_files_read(struct atlas_files *files, const char *path,
                                          struct diag *diag)
{
    const struct atlas_file *file = read_once(files, path, diag);
    if (!file || file->atlas)
        return file;
    diag_fail(diag, "%s", file->error);
    return NULL;
}

static int page_that_is(const struct atlas_file *file, struct identity image)
{
    for (int page = 0; page < file->page_count; page++)
        if (identity_equal(file->pages[page].identity, image))
            return page;
    return -1;
}

struct atlas_search {
    const char *image;
    const struct atlas_file *found;
    int page;
};

static bool consider(struct atlas_files *files, struct atlas_search *search, const char *name,
                     struct diag *diag)
{
    struct identity image;
    char *path = path_beside(search->image, name, diag);
    const struct atlas_file *file = path ? read_once(files, path, diag) : NULL;
    free(path);
    if (!file || !identity_of(search->image, &image, diag))
        return false;
    if (!file->atlas && !file->is_other_file)
        return diag_fail(diag, "%s; if that is not the atlas of %s, add --atlas none", file->error,
                         search->image);
    int page = page_that_is(file, image);
    if (page < 0 || file == search->found)
        return true;
    if (search->found)
        return diag_fail(diag, "%s: is a page of both %s and %s; choose with --atlas FILE",
                         search->image, search->found->path, file->path);
    search->found = file;
    search->page = page;
    return true;
}

bool atlas_files_discover(struct atlas_files *files, const struct listing *listing,
                          const char *image, const struct atlas_file **found, int *page,
                          struct diag *diag)
{
    struct atlas_search search = {.image = image};
    struct name name = name_parse(image);
    char stem[KEY_BYTES];
    name_key(&name, KEY_STEM, stem);
    for (size_t length = listing->has_atlas_names ? strlen(stem) : 0; length > 0; length--) {
        stem[length] = '\0';
        for (struct listed *entry = NULL; (entry = listing_next(listing, KEY_STEM, stem, entry));)
            if (entry->name.kind == NAME_ATLAS && !consider(files, &search, entry->name.text, diag))
                return false;
    }
    *found = search.found;
    *page = search.page;
    return true;
}

bool atlas_file_choose_page(const struct atlas_file *file, const char *image, int *page,
                            struct diag *diag)
{
    struct identity identity;
    if (!identity_of(image, &identity, diag))
        return false;
    *page = file->page_count == 1 ? 0 : page_that_is(file, identity);
    for (int i = 0; *page < 0 && i < file->page_count; i++)
        if (file->pages[i].path && strcmp(path_name(file->pages[i].path), path_name(image)) == 0)
            *page = i;
    if (*page >= 0)
        return true;
    return diag_fail(diag, "%s: is none of the %d pages of %s; give the atlas file as the input",
                     file_display_name(image), file->page_count, file->path);
}
