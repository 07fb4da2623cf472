/* Any text as an atlas, in any of the formats: read, lay out, pad, write, and read again; and
 * open its first page, and list its frames in each format that is written anew. */
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "sheet/export/export.h"
#include "sheet/interlock.h"

enum { PAGE_SIDE = 4096, MAX_PAGES = 8, PAD = 3, SMALL_SIDE = 64 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static struct atlas *read_bytes(const void *data, size_t size)
{
    int file = memfd_create("atlas", 0);
    require(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    struct diag diag = {0};
    bool is_other_file;
    struct atlas *atlas = atlas_read(path, &is_other_file, &diag);
    require(diag_failed(&diag) == (atlas == NULL));
    close(file);
    return atlas;
}

static bool lies_within(struct rect rect, int width, int height)
{
    return !rect_is_empty(rect) &&
           rect_equal(rect, rect_intersect(rect, (struct rect){0, 0, width, height}));
}

static void check_layout(const struct layout *layout)
{
    for (int i = 0; i < layout->frame_count; i++) {
        const struct frame *frame = &layout->frames[i];
        require(lies_within(frame->target, layout->width, layout->height));
        require(lies_within(frame_art(frame), frame->full_width, frame->full_height));
        for (int j = 0; j < i; j++)
            require(rect_is_empty(rect_intersect(frame->target, layout->frames[j].target)));
    }
}

/* What was written for a padded page must lead to the places that its frames were given. */
static void check_page(const struct atlas *written, int page, const struct layout *padded)
{
    struct diag diag = {0};
    struct layout again;
    require(atlas_layout(&again, written, page, padded->width, padded->height, &diag));
    require(again.frame_count == padded->frame_count);
    for (int i = 0; i < again.frame_count; i++) {
        require(rect_equal(again.frames[i].source, padded->frames[i].target));
        require(again.frames[i].turn == padded->frames[i].turn);
    }
    free(again.frames);
}

static void check_written(const struct atlas *atlas, const struct baked_page *pages)
{
    struct diag diag = {0};
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    require(stream);
    bool is_written =
        atlas_write(atlas, &(struct atlas_output){pages, .is_premultiplied = true}, stream, &diag);
    require(fclose(stream) == 0);
    struct atlas *written = is_written ? read_bytes(text, size) : NULL;
    require(written || !is_written);
    for (int i = 0, page = 0; written && i < atlas_page_count(atlas); i++)
        if (pages[i].layout)
            check_page(written, page++, pages[i].layout);
    atlas_free(written);
    free(text);
}

/* Pages that are refused, or that have no frames, are left out of what is written. */
static void check_atlas(const struct atlas *atlas)
{
    struct layout layouts[MAX_PAGES] = {{0}};
    struct baked_page pages[MAX_PAGES] = {{0}};
    bool has_page = false;
    for (int i = 0; i < atlas_page_count(atlas); i++) {
        struct diag diag = {0};
        if (atlas_layout(&layouts[i], atlas, i, PAGE_SIDE, PAGE_SIDE, &diag) &&
            layouts[i].frame_count > 0 && atlas_pad(&layouts[i], atlas, PAD, &diag)) {
            check_layout(&layouts[i]);
            pages[i] = (struct baked_page){"\"baked\" & <new>.png", .layout = &layouts[i]};
            has_page = true;
        }
    }
    if (has_page)
        check_written(atlas, pages);
    for (int i = 0; i < MAX_PAGES; i++)
        free(layouts[i].frames);
}

static void check_export(const struct export_format *format, const struct reel *reel)
{
    struct diag diag = {0};
    struct exported_atlas exported;
    const char *page_name = "page.png";
    struct export_options options = {"new", &page_name, .fps = 12};
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    require(stream);
    bool is_written = export_pack(&exported, format, reel, "new", &diag) &&
                      export_write(&exported, &options, stream, &diag);
    require(fclose(stream) == 0);
    if (is_written && format != export_format_of("new.tres")) {
        struct atlas *again = read_bytes(text, size);
        require(again);
        atlas_free(again);
    }
    export_free(&exported);
    free(text);
}

static void check_animations(const struct atlas *atlas)
{
    struct diag diag = {0};
    struct reel reel = {0};
    require(atlas_timeline(&reel.timeline, atlas, ALL_PAGES, &diag));
    for (int i = 0; i < reel.timeline.frame_count; i++)
        reel.timeline.frames[i].index = NO_FRAME;
    for (int i = 0; i < reel.timeline.tag_count; i++)
        reel.timeline.tags[i].plays %= 4; /* for speed */
    for (const struct export_format *const *format = export_formats; *format; format++)
        check_export(*format, &reel);
    reel_free(&reel);
}

/* The page has a dot every few pixels, for overlapping frames to share out. */
static void check_opening(const struct atlas *atlas)
{
    struct diag diag = {0};
    struct bitmap page;
    require(bitmap_allocate(&page, SMALL_SIDE, SMALL_SIDE, &diag));
    for (int i = 0; i < SMALL_SIDE * SMALL_SIDE; i += 37)
        page.pixels[i][3] = 255;
    struct document document = {.maps[MAP_ALBEDO].source = bitmap_open(&page, "page", &diag)};
    struct interlock interlock;
    if (atlas_open_page(&document, &interlock, atlas, 0, &diag))
        check_layout(&document.layout);
    interlock_free(&interlock);
    document_close(&document);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct atlas *atlas = read_bytes(data, size);
    if (atlas && atlas_page_count(atlas) <= MAX_PAGES) {
        check_atlas(atlas);
        check_opening(atlas);
        check_animations(atlas);
    }
    atlas_free(atlas);
    return 0;
}
