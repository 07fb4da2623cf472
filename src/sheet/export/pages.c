/* From a reel to pages. Each frame is trimmed to its visible pixels, and those that are then equal
 * are stored once, wherever they stood in their frames. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/tree.h"
#include "sheet/export/export.h"
#include "sheet/pack.h"

/* The trimmed part of a bitmap. Engines want a rectangle for an empty one too: it keeps a pixel. */
struct cutout {
    const struct bitmap *bitmap; /* NULL until a listed frame shows it */
    struct rect rect;
    uint64_t hash;
    int box; /* which equal cutouts share */
};

struct cutter {
    struct cutout *cutouts; /* one for each bitmap, and a last for frames that have none */
    struct pack_box *boxes;
    const struct cutout **stored; /* for each box */
    int box_count;
    void *tree; /* of the stored cutouts */
};

static struct rect visible_bounds(const struct bitmap *bitmap)
{
    int left = bitmap->width, right = 0, top = bitmap->height, bottom = 0;
    for (int y = 0; y < bitmap->height; y++) {
        const uint8_t *alpha = bitmap_at(bitmap, 0, y) + 3;
        int start = 0, end = bitmap->width;
        while (start < end && !alpha[4 * start])
            start++;
        if (start == end)
            continue;
        while (end > right && !alpha[4 * (end - 1)])
            end--;
        left = min_int(left, start);
        right = max_int(right, end);
        top = min_int(top, y);
        bottom = y + 1;
    }
    return bottom ? (struct rect){left, top, right - left, bottom - top}
                  : (struct rect){0, 0, 1, 1};
}

/* All clear pixels count as one. */
static uint32_t visible_pixel(const struct cutout *cutout, int x, int y)
{
    uint32_t pixel;
    memcpy(&pixel, bitmap_at(cutout->bitmap, cutout->rect.x + x, cutout->rect.y + y), sizeof pixel);
    return pixel >> 24 ? pixel : 0;
}

/* FNV-1a, a pixel at a time. */
static uint64_t hash_of(const struct cutout *cutout)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (int y = 0; y < cutout->rect.height; y++)
        for (int x = 0; x < cutout->rect.width; x++)
            hash = (hash ^ visible_pixel(cutout, x, y)) * 0x100000001b3;
    return hash;
}

static int compare_cutouts(const void *first, const void *second)
{
    const struct cutout *a = first, *b = second;
    if (a->hash != b->hash)
        return a->hash < b->hash ? -1 : 1;
    if (a->rect.width != b->rect.width)
        return a->rect.width - b->rect.width;
    if (a->rect.height != b->rect.height)
        return a->rect.height - b->rect.height;
    for (int y = 0; a != b && y < a->rect.height; y++)
        for (int x = 0; x < a->rect.width; x++)
            if (visible_pixel(a, x, y) != visible_pixel(b, x, y))
                return visible_pixel(a, x, y) < visible_pixel(b, x, y) ? -1 : 1;
    return 0;
}

static struct cutout *cutout_of(const struct cutter *cutter, const struct reel *reel, int number)
{
    int index = reel->timeline.frames[number].index;
    return &cutter->cutouts[index == NO_FRAME ? reel->bitmap_count : index];
}

static bool cut_out(struct cutter *cutter, const struct reel *reel, int number, struct diag *diag)
{
    static uint8_t clear_pixel[1][4];
    static const struct bitmap clear = {1, 1, clear_pixel};
    struct cutout *cutout = cutout_of(cutter, reel, number);
    if (cutout->bitmap)
        return true;
    int index = reel->timeline.frames[number].index;
    cutout->bitmap = index == NO_FRAME ? &clear : &reel->bitmaps[index];
    /* Engines stretch a nine-patch's stored rectangle, and take no notice of a trim. */
    cutout->rect = reel->timeline.frames[number].landmarks.borders.is_set
                       ? (struct rect){0, 0, cutout->bitmap->width, cutout->bitmap->height}
                       : visible_bounds(cutout->bitmap);
    cutout->hash = hash_of(cutout);
    const struct cutout **first = tsearch(cutout, &cutter->tree, compare_cutouts);
    if (!first)
        return memory_fail(diag);
    cutout->box = *first == cutout ? cutter->box_count++ : (*first)->box;
    cutter->stored[cutout->box] = *first;
    cutter->boxes[cutout->box].rect = cutout->rect;
    return true;
}

/* The gutter gets what lay there in the frame, which under alpha 0 is the colour that filtering
 * needs. Past the frame's border it repeats the edge, as a texture of its own would. */
static void paste(struct bitmap *page, struct rect place, const struct cutout *cutout)
{
    const struct bitmap *from = cutout->bitmap;
    struct rect all = rect_intersect(rect_grow(place, PACK_GUTTER),
                                     (struct rect){0, 0, page->width, page->height});
    int dx = cutout->rect.x - place.x, dy = cutout->rect.y - place.y;
    for (int y = all.y; y < all.y + all.height; y++) {
        int row = clamp_int(y + dy, 0, from->height - 1);
        for (int x = all.x; x < all.x + all.width; x++)
            memcpy(bitmap_at(page, x, y),
                   bitmap_at(from, clamp_int(x + dx, 0, from->width - 1), row), 4);
    }
}

static bool make_pages(struct exported_atlas *atlas, const struct cutter *cutter, const char *name,
                       struct diag *diag)
{
    const struct export_format *format = atlas->format;
    int count = pack_boxes(cutter->boxes, cutter->box_count, format->page_side, false, diag);
    if (count > 1 && !format->has_pages)
        return diag_fail(diag,
                         "%s: the frames do not fit on its one page of %d pixels a side; write a "
                         ".atlas, which may have several, or fewer or smaller frames",
                         name, format->page_side);
    if (count == 0 || !(atlas->pages = memory_zeroed(count, sizeof *atlas->pages, diag)))
        return false;
    atlas->page_count = count;
    for (const struct pack_box *box = cutter->boxes; box < cutter->boxes + cutter->box_count;
         box++) {
        struct bitmap *page = &atlas->pages[box->page];
        page->width = max_int(page->width, box->rect.x + box->rect.width);
        page->height = max_int(page->height, box->rect.y + box->rect.height);
    }
    for (struct bitmap *page = atlas->pages; page < atlas->pages + count; page++)
        if (!image_size_check(name, page->width, page->height, diag) ||
            !bitmap_allocate(page, page->width, page->height, diag))
            return false;
    for (int i = 0; i < cutter->box_count; i++)
        paste(&atlas->pages[cutter->boxes[i].page], cutter->boxes[i].rect, cutter->stored[i]);
    return true;
}

static struct placement placement_of(const struct cutter *cutter, const struct reel *reel,
                                     int number)
{
    const struct listed_frame *listed = &reel->timeline.frames[number];
    const struct cutout *cutout = cutout_of(cutter, reel, number);
    bool is_empty = listed->index == NO_FRAME;
    return (struct placement){
        .page = cutter->boxes[cutout->box].page,
        .rect = cutter->boxes[cutout->box].rect,
        .left = cutout->rect.x,
        .top = cutout->rect.y,
        .full_width = is_empty ? max_int(listed->frame.full_width, 1) : cutout->bitmap->width,
        .full_height = is_empty ? max_int(listed->frame.full_height, 1) : cutout->bitmap->height,
    };
}

static void keep_cutout(void *cutout)
{
    (void)cutout;
}

bool export_pack(struct exported_atlas *atlas, const struct export_format *format,
                 const struct reel *reel, const char *name, struct diag *diag)
{
    int count = reel->timeline.frame_count;
    *atlas = (struct exported_atlas){.format = format, .timeline = &reel->timeline};
    if (count == 0 || count > LIMIT_FRAMES)
        return diag_fail(diag, "%s: would have %d frames, but an atlas holds from 1 to %d", name,
                         count, LIMIT_FRAMES);
    atlas->placements = memory_alloc(count, sizeof *atlas->placements, diag);
    struct cutter cutter = {
        .cutouts = memory_zeroed((size_t)reel->bitmap_count + 1, sizeof *cutter.cutouts, diag),
        .boxes = memory_alloc(count, sizeof *cutter.boxes, diag),
        .stored = memory_alloc(count, sizeof(const struct cutout *), diag),
    };
    bool ok = atlas->placements && cutter.cutouts && cutter.boxes && cutter.stored;
    for (int i = 0; ok && i < count; i++)
        ok = cut_out(&cutter, reel, i, diag);
    ok = ok && make_pages(atlas, &cutter, name, diag);
    for (int i = 0; ok && i < count; i++)
        atlas->placements[i] = placement_of(&cutter, reel, i);
    tree_free(&cutter.tree, compare_cutouts, keep_cutout);
    free(cutter.stored);
    free(cutter.boxes);
    free(cutter.cutouts);
    return ok;
}
