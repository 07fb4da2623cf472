/* Reading an atlas in any format, and finding the entries that share a rectangle. */
#include "sheet/atlas.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "sheet/contents.h"

static const struct atlas_format *format_of(const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    if (first == '<')
        return &sparrow_format;
    /* JSON under a comment must fail as such, and not pass for some other file. */
    return first == '{' || strstr(text, "\"frames\"") ? &json_format : &libgdx_format;
}

static int compare_fields(const void *a, const void *b)
{
    return ((const struct field *)a)->span.start - ((const struct field *)b)->span.start;
}

struct numbered_rect {
    struct rect rect;
    int index;
};

/* Any order serves that brings equal rectangles together, the earliest first. */
static int compare_rects(const void *first, const void *second)
{
    const struct numbered_rect *a = first, *b = second;
    int order = memcmp(&a->rect, &b->rect, sizeof a->rect);
    return order ? order : a->index - b->index;
}

/* Numbers a page's distinct rectangles in the order in which they first appear. */
static void number_frames(struct atlas *atlas, struct atlas_page *page,
                          struct numbered_rect *sorted)
{
    struct entry *entries = atlas->entries + page->first_entry;
    int count = page->entry_count;
    for (int i = 0; i < count; i++)
        sorted[i] = (struct numbered_rect){entries[i].rect, i};
    qsort(sorted, count, sizeof *sorted, compare_rects);
    /* For now, `frame` is the index of the first entry with the same rectangle. */
    for (int i = 0, first = 0; i < count; i++) {
        if (!rect_equal(sorted[i].rect, sorted[first].rect))
            first = i;
        entries[sorted[i].index].frame = sorted[first].index;
    }
    for (int i = 0; i < count; i++) {
        struct entry *entry = &entries[i];
        if (rect_is_empty(entry->rect))
            entry->frame = NO_FRAME;
        else
            entry->frame = entry->frame == i ? page->frame_count++ : entries[entry->frame].frame;
    }
}

static bool finish_reading(struct atlas *atlas, struct diag *diag)
{
    if (atlas->entry_count == 0)
        return diag_fail(diag, "%s: lists no frames", file_display_name(atlas->path));
    struct numbered_rect *sorted = memory_alloc(atlas->entry_count, sizeof *sorted, diag);
    if (!sorted)
        return false;
    for (int i = 0; i < atlas->page_count; i++)
        number_frames(atlas, &atlas->pages[i], sorted);
    free(sorted);
    atlas->is_one_figure = atlas->is_one_figure || atlas_names_one_figure(atlas);
    for (int i = 0; atlas->is_one_figure && i < atlas->entry_count; i++)
        atlas->figure_side = max_int(atlas->figure_side, max_int(atlas->entries[i].full_width,
                                                                 atlas->entries[i].full_height));
    qsort(atlas->fields, atlas->field_count, sizeof *atlas->fields, compare_fields);
    return true;
}

static bool read_contents(struct atlas *atlas, const char *path, struct diag *diag)
{
    atlas->path = memory_printf(diag, "%s", path);
    atlas->text = file_read_text(path, LIMIT_ATLAS_BYTES, "an atlas", diag);
    /* Games call their archives .pack too. */
    atlas->is_other_file = strcasecmp(path_extension(path), ".pack") == 0;
    if (!atlas->path || !atlas->text)
        return false;
    atlas->format = format_of(atlas->text);
    atlas->is_other_file = true;
    if (atlas->format->read(atlas, diag))
        return finish_reading(atlas, diag);
    return diag_fail(diag,
                     "%s: not an atlas; celbake reads Aseprite and TexturePacker JSON, Adobe "
                     "spritemaps, libGDX .atlas and Sparrow XML",
                     file_display_name(path));
}

struct atlas *atlas_read(const char *path, bool *is_other_file, struct diag *diag)
{
    struct atlas *atlas = memory_zeroed(1, sizeof *atlas, diag);
    bool is_read = atlas && read_contents(atlas, path, diag);
    *is_other_file = atlas && atlas->is_other_file && diag->error_number == 0;
    if (is_read)
        return atlas;
    atlas_free(atlas);
    return NULL;
}

void atlas_free(struct atlas *atlas)
{
    if (!atlas)
        return;
    string_list_free(&atlas->texts);
    free(atlas->skeleton);
    for (int i = 0; i < atlas->entry_count; i++)
        free(atlas->entries[i].name);
    timeline_free(&atlas->stated);
    free(atlas->pages);
    free(atlas->entries);
    free(atlas->fields);
    free(atlas->triangles);
    free(atlas->text);
    free(atlas->path);
    free(atlas);
}

int atlas_page_count(const struct atlas *atlas)
{
    return atlas->page_count;
}

bool atlas_page_is_premultiplied(const struct atlas *atlas, int page)
{
    return atlas->pages[page].is_premultiplied;
}
