#include "sheet/export/export.h"

#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "base/path.h"
#include "sheet/export/listing.h"

const struct export_format *const export_formats[] = {&json_export, &libgdx_export, &sparrow_export,
                                                      &godot_export, NULL};

const struct export_format *export_format_of(const char *path)
{
    const struct export_format *const *format = export_formats;
    while (*format && strcasecmp(path_extension(path), (*format)->extension) != 0)
        format++;
    return *format;
}

bool export_describe(struct exported_atlas *atlas, const struct layout *layout,
                     const struct timeline *timeline, struct diag *diag)
{
    *atlas = (struct exported_atlas){
        .format = &json_export,
        .timeline = timeline,
        .pad = layout->pad,
        .placements = memory_alloc(timeline->frame_count, sizeof *atlas->placements, diag),
        .pages = memory_alloc(1, sizeof *atlas->pages, diag),
    };
    if (!atlas->placements || !atlas->pages)
        return false;
    atlas->pages[atlas->page_count++] = (struct bitmap){layout->width, layout->height, NULL};
    for (int i = 0; i < timeline->frame_count; i++) {
        int index = timeline->frames[i].index;
        struct frame frame = index == NO_FRAME ? timeline->frames[i].frame : layout->frames[index];
        atlas->placements[i] =
            (struct placement){.rect = frame.target,
                               .left = frame.trim_x,
                               .top = frame.trim_y,
                               .full_width = frame.full_width + 2 * layout->pad,
                               .full_height = frame.full_height + 2 * layout->pad};
    }
    return true;
}

static void note_losses(const struct exported_atlas *atlas, struct diag *diag)
{
    static const char *const nouns[] = {"pivots", "nine-patch borders", "slices"};
    const struct timeline *timeline = atlas->timeline;
    unsigned has = timeline->slice_count ? HOLDS_SLICES : 0;
    for (int i = 0; i < timeline->frame_count; i++) {
        const struct landmarks *marks = &timeline->frames[i].landmarks;
        has |= (marks->has_pivot ? HOLDS_PIVOTS : 0) | (marks->borders.is_set ? HOLDS_BORDERS : 0);
    }
    for (size_t i = 0; i < COUNT_OF(nouns); i++)
        if (has & ~atlas->format->holds & 1u << i)
            diag_note(diag, "a %s file has no place for its %s; a .json keeps them",
                      atlas->format->extension, nouns[i]);
}

bool export_write(const struct exported_atlas *atlas, const struct export_options *options,
                  FILE *stream, struct diag *diag)
{
    struct export_listing listing;
    note_losses(atlas, diag);
    bool ok = export_listing_make(&listing, atlas, options, diag) &&
              atlas->format->write(&listing, stream, diag);
    export_listing_free(&listing);
    return ok;
}

void export_free(struct exported_atlas *atlas)
{
    for (int i = 0; i < atlas->page_count; i++)
        free(atlas->pages[i].pixels);
    free(atlas->pages);
    free(atlas->placements);
    *atlas = (struct exported_atlas){0};
}
