/* A libGDX .atlas in the syntax of 1.9.13 and later. The regions of an animation share its name and
 * differ by index. A duration is a custom value, which AtlasRegion.findValue() gives. */
#include <math.h>
#include <stdlib.h>

#include "sheet/export/regions.h"

static int page_of(const struct export_listing *listing, const struct region *region)
{
    return listing->atlas->placements[region->frame].page;
}

static void write_page(const struct export_listing *listing, int number, FILE *stream)
{
    const struct export_options *options = listing->options;
    const struct bitmap *page = &listing->atlas->pages[number];
    const char *filter = options->is_pixel_art ? "Nearest" : "Linear";
    fprintf(stream, "%s%s\nsize:%d,%d\nformat:RGBA8888\nfilter:%s,%s\nrepeat:none\n%s",
            number ? "\n" : "", options->page_names[number], page->width, page->height, filter,
            filter, options->is_premultiplied ? "pma:true\n" : "");
}

static void write_insets(const char *key, const struct insets *insets, FILE *stream)
{
    const int *x = insets->sides[0], *y = insets->sides[1];
    if (insets->is_set)
        fprintf(stream, "%s:%d,%d,%d,%d\n", key, x[0], x[1], y[0], y[1]);
}

/* The origin is Spine's, from the bottom left. libGDX takes only whole numbers. */
static void write_landmarks(const struct landmarks *marks, const struct placement *at, FILE *stream)
{
    write_insets("split", &marks->borders, stream);
    write_insets("pad", &marks->content, stream);
    if (marks->has_pivot)
        fprintf(stream, "origin:%ld,%ld\n", lroundf(marks->pivot[0]),
                at->full_height - lroundf(marks->pivot[1]));
}

static bool write_region(struct export_listing *listing, const struct region *region, FILE *stream,
                         struct diag *diag)
{
    const struct placement *at = &listing->atlas->placements[region->frame];
    const char *name = region->animation
                           ? region->animation
                           : name_set_claim(&listing->frame_names, region->name, diag);
    if (!name)
        return false;
    fprintf(stream, "%s\n", name);
    if (region->animation)
        fprintf(stream, "index:%d\n", region->index);
    fprintf(stream, "bounds:%d,%d,%d,%d\n", at->rect.x, at->rect.y, at->rect.width,
            at->rect.height);
    if (placement_is_trimmed(at))
        fprintf(stream, "offsets:%d,%d,%d,%d\n", at->left,
                at->full_height - at->top - at->rect.height, at->full_width, at->full_height);
    write_landmarks(&listing->timeline->frames[region->frame].landmarks, at, stream);
    if (region->animation)
        fprintf(stream, "duration:%.0f\n", export_listing_milliseconds(listing, region->frame));
    return true;
}

static bool write_libgdx(struct export_listing *listing, FILE *stream, struct diag *diag)
{
    int count;
    struct region *regions = regions_list(listing, &count, diag);
    bool ok = regions != NULL;
    for (int page = 0; ok && page < listing->atlas->page_count; page++) {
        write_page(listing, page, stream);
        for (int i = 0; ok && i < count; i++)
            if (page_of(listing, &regions[i]) == page)
                ok = write_region(listing, &regions[i], stream, diag);
    }
    free(regions);
    return ok;
}

const struct export_format libgdx_export = {
    .extension = ".atlas",
    .description = "a libGDX atlas",
    .has_pages = true,
    .page_side = SAFE_TEXTURE_SIDE,
    .forbidden = ":", /* a line with one is a key */
    .holds = HOLDS_PIVOTS | HOLDS_BORDERS,
    .write = write_libgdx,
};
