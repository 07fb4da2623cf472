/* From the entries of an atlas's page to a layout. */
#include "base/file.h"
#include "base/memory.h"
#include "image/pixel.h"
#include "sheet/contents.h"
#include "sheet/pack.h"
#include "sheet/sequences.h"

/* An empty ring around the art is cut off where it leaves the untrimmed frame. Art that leaves it,
 * as rounding does in a scaled atlas, is drawn by engines all the same: there the frame grows. */
struct frame entry_frame(const struct entry *entry)
{
    struct frame frame = {.source = entry->rect,
                          .turn = entry->turn,
                          .trim_x = max_int(entry->left, 0) - entry->ring,
                          .trim_y = max_int(entry->top, 0) - entry->ring,
                          .name = entry->name};
    struct rect stored = frame_art(&frame), art = rect_grow(stored, -entry->ring);
    frame.full_width = max_int(entry->full_width + art.x - entry->left, art.x + art.width);
    frame.full_height = max_int(entry->full_height + art.y - entry->top, art.y + art.height);
    struct rect kept =
        rect_intersect(stored, (struct rect){0, 0, frame.full_width, frame.full_height});
    frame.source = frame.target =
        rect_turn(rect_move(kept, -stored.x, -stored.y), entry->turn, entry->rect);
    frame.trim_x = kept.x;
    frame.trim_y = kept.y;
    return frame;
}

static bool add_frames(struct layout *layout, const struct atlas *atlas,
                       const struct atlas_page *page, struct diag *diag)
{
    int64_t pixel_count = 0;
    for (int i = 0; i < page->entry_count; i++) {
        const struct entry *entry = &atlas->entries[page->first_entry + i];
        struct rect rect = entry->rect;
        if (entry->frame != layout->frame_count)
            continue;
        if (rect.x + rect.width > layout->width || rect.y + rect.height > layout->height)
            return atlas_fail(atlas, entry->at, entry->name, diag,
                              "%dx%d at (%d, %d) lies outside the %dx%d page; check that the atlas "
                              "belongs to this image",
                              rect.width, rect.height, rect.x, rect.y, layout->width,
                              layout->height);
        if ((pixel_count += rect_area(rect)) > LIMIT_IMAGE_PIXELS)
            return diag_fail(
                diag, "%s: its frames overlap, and together are past the limit of 2^28 pixels",
                file_display_name(atlas->path));
        layout->frames[layout->frame_count++] = entry_frame(entry);
    }
    return true;
}

/* Some engines scale the rectangles to such an image, and others do not. One that has only had its
 * margin cut or filled, and so its shape changed, leaves no doubt. */
static bool check_page_size(const struct atlas *atlas, const struct atlas_page *page, int width,
                            int height, struct diag *diag)
{
    if (!page->width || !page->height || (page->width == width && page->height == height))
        return true;
    if ((int64_t)page->width * height == (int64_t)page->height * width)
        return diag_fail(diag,
                         "%s: gives the page as %dx%d, but the image is %dx%d; export both at one "
                         "scale, or correct the size in the atlas",
                         file_display_name(atlas->path), page->width, page->height, width, height);
    diag_note(diag, "the atlas gives the page as %dx%d, but the image is %dx%d", page->width,
              page->height, width, height);
    return true;
}

bool atlas_layout(struct layout *layout, const struct atlas *atlas, int page, int width, int height,
                  struct diag *diag)
{
    const struct atlas_page *stated = &atlas->pages[page];
    *layout = (struct layout){
        .width = width,
        .height = height,
        .is_premultiplied = stated->is_premultiplied,
        .figure_side = atlas->figure_side,
        .frames = memory_alloc(stated->entry_count, sizeof *layout->frames, diag),
    };
    return layout->frames && check_page_size(atlas, stated, width, height, diag) &&
           add_frames(layout, atlas, stated, diag);
}

static bool list_page(struct timeline *timeline, const struct atlas *atlas,
                      const struct atlas_page *page, int first_index, struct diag *diag)
{
    const struct timeline *stated = &atlas->stated;
    for (int i = 0; i < (stated->frames ? stated->frame_count : page->entry_count); i++) {
        const struct entry *entry =
            &atlas->entries[stated->frames ? stated->frames[i].index : page->first_entry + i];
        struct listed_frame listed = {{.full_width = entry->full_width,
                                       .full_height = entry->full_height,
                                       .name = entry->name},
                                      NO_FRAME,
                                      entry->milliseconds,
                                      entry->landmarks};
        if (entry->frame != NO_FRAME) {
            listed.frame = entry_frame(entry);
            listed.index = first_index + entry->frame;
        }
        if (!timeline_add_frame(timeline, listed, diag))
            return false;
    }
    return true;
}

bool atlas_timeline(struct timeline *timeline, const struct atlas *atlas, int page,
                    struct diag *diag)
{
    int end = page == ALL_PAGES ? atlas->page_count : page + 1;
    for (int i = max_int(page, 0), listed = 0; i < end; listed += atlas->pages[i++].frame_count)
        if (!list_page(timeline, atlas, &atlas->pages[i], listed, diag))
            return false;
    for (int i = 0; i < atlas->stated.tag_count; i++)
        if (!timeline_add_tag(timeline, atlas->stated.tags[i], diag))
            return false;
    for (int i = 0; i < atlas->stated.slice_count; i++)
        if (!timeline_add_slice(timeline, atlas->stated.slices[i], diag))
            return false;
    return timeline->tag_count > 0 || timeline_tag_sequences(timeline, diag);
}

bool atlas_pad(struct layout *layout, const struct atlas *atlas, int pad, struct diag *diag)
{
    const char *file = file_display_name(atlas->path);
    if (pad == 0 || layout->frame_count == 0)
        return true;
    if (atlas->mesh_owner)
        return diag_fail(diag,
                         "%s: frame \"%.200s\" is a polygon mesh, which would cut its padding off; "
                         "pack the atlas as rectangles, or leave out --pad",
                         file, atlas->mesh_owner);
    if (atlas->is_placed_elsewhere)
        return diag_fail(diag,
                         "%s: its animation places each part by its corner, which padding would "
                         "move; leave out --pad",
                         file);
    return pack_texture(layout, pad, file, diag);
}
