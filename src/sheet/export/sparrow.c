/* Sparrow's XML. Starling and HaxeFlixel take an animation by the prefix of its frames' names, as
 * run_0000, run_0001. They pass over the duration. */
#include <stdlib.h>

#include "base/memory.h"
#include "sheet/contents.h"
#include "sheet/export/regions.h"

enum { FEWEST_DIGITS = 4 };

/* Starling sorts names as text, so all numbers have one length. */
static const char *claim_name(struct export_listing *listing, const struct region *region,
                              int digits, struct diag *diag)
{
    if (region->name)
        return name_set_claim(&listing->frame_names, region->name, diag);
    char *wanted = memory_printf(diag, "%s_%0*d", region->animation, digits, region->index);
    const char *name = wanted ? name_set_claim(&listing->frame_names, wanted, diag) : NULL;
    free(wanted);
    return name;
}

static void write_region(const struct export_listing *listing, const struct region *region,
                         const char *name, FILE *stream)
{
    const struct placement *at = &listing->atlas->placements[region->frame];
    fputs("  <SubTexture name=\"", stream);
    xml_write_text(stream, name);
    fprintf(stream, "\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", at->rect.x, at->rect.y,
            at->rect.width, at->rect.height);
    if (placement_is_trimmed(at))
        fprintf(stream, " frameX=\"%d\" frameY=\"%d\" frameWidth=\"%d\" frameHeight=\"%d\"",
                -at->left, -at->top, at->full_width, at->full_height);
    const struct landmarks *marks = &listing->timeline->frames[region->frame].landmarks;
    if (marks->has_pivot)
        fprintf(stream, " pivotX=\"%.6g\" pivotY=\"%.6g\"", (double)marks->pivot[0],
                (double)marks->pivot[1]);
    if (region->animation)
        fprintf(stream, " duration=\"%.0f\"", export_listing_milliseconds(listing, region->frame));
    fputs("/>\n", stream);
}

static bool write_sparrow(struct export_listing *listing, FILE *stream, struct diag *diag)
{
    int count = 0;
    struct region *regions = regions_list(listing, &count, diag);
    int digits = max_int(snprintf(NULL, 0, "%d", count), FEWEST_DIGITS);
    const struct bitmap *page = &listing->atlas->pages[0];
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TextureAtlas imagePath=\"", stream);
    xml_write_text(stream, listing->options->page_names[0]);
    fprintf(stream, "\" width=\"%d\" height=\"%d\"%s>\n", page->width, page->height,
            listing->options->is_premultiplied ? " premultipliedAlpha=\"true\"" : "");
    bool ok = regions != NULL;
    for (int i = 0; ok && i < count; i++) {
        const char *name = claim_name(listing, &regions[i], digits, diag);
        ok = name != NULL;
        if (ok)
            write_region(listing, &regions[i], name, stream);
    }
    fputs("</TextureAtlas>\n", stream);
    free(regions);
    return ok;
}

const struct export_format sparrow_export = {
    .extension = ".xml",
    .description = "Sparrow's XML, for Starling and HaxeFlixel",
    .page_side = LARGEST_TEXTURE_SIDE,
    .forbidden = "",
    .holds = HOLDS_PIVOTS,
    .write = write_sparrow,
};
