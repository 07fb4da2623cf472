/* A draft is the art at a half, a quarter or less of its size, under a look whose lengths in pixels
 * are smaller by as much. The small art is made once, and kept. */
#include <stdlib.h>

#include "cli/page/preview.h"
#include "image/scale/layout.h"
#include "preset/merge.h"
#include "render/shrink/block.h"
#include "render/shrink/shrink.h"

enum { DRAFT_PIXELS = 1 << 20 };

static void shrink_length(struct length *length, const struct setting *setting, int shrink)
{
    bool was_in_range = (double)length->pixels >= setting->min;
    length->pixels /= (float)shrink;
    if (was_in_range && (double)length->pixels < setting->min)
        length->pixels = (float)setting->min;
}

static void shrink_lengths(const struct place *place, int shrink)
{
    const struct setting *setting = place->setting;
    if (place_is_list(place)) {
        for (int i = 0; i < *place_count(place); i++) {
            struct place entry = place_entry(place, i);
            shrink_lengths(&entry, shrink);
        }
    } else if (setting->members) {
        for (const struct setting *row = setting->members; row->name; row++) {
            struct place member = place_member(place, row);
            shrink_lengths(&member, shrink);
        }
    } else if (setting->type == SETTING_LENGTH) {
        shrink_length(place_field(place), setting, shrink);
    } else if (setting->type == SETTING_AUTO_LENGTH) {
        shrink_length(&((struct auto_length *)place_field(place))->length, setting, shrink);
    }
}

/* A power of two, which most grids divide by. */
static int shrink_for(const struct shot *shot)
{
    const struct look *look = &shot->style.settings.look;
    const struct layout *layout = &shot->sheet.layout;
    int shrink = 1;
    if (layout->pad || look->frames.shrink > 1 || look->output.zoom > 1)
        return 1;
    while (shrink < LIMIT_SHRINK &&
           layout->width / shrink * (layout->height / shrink) > DRAFT_PIXELS)
        shrink *= 2;
    return shrink;
}

/* Whether the small sheet, enlarged, would have every frame where the full one has it. */
static bool is_to_scale(const struct layout *small, const struct layout *full, int shrink)
{
    bool is = small->frame_count == full->frame_count &&
              small->width == divide_up(full->width, shrink) &&
              small->height == divide_up(full->height, shrink);
    for (int i = 0; is && i < full->frame_count; i++) {
        struct rect a = rect_zoom(small->frames[i].target, shrink), b = full->frames[i].target;
        is = abs(a.x - b.x) < shrink && abs(a.y - b.y) < shrink &&
             abs(a.width - b.width) < shrink && abs(a.height - b.height) < shrink;
    }
    return is;
}

/* Leaves no art if its frames would move. */
static bool make_draft_art(struct preview *preview, struct bake full, int shrink, struct diag *diag)
{
    struct layout *small = &preview->draft_layout;
    if (preview->draft_art && is_to_scale(small, full.layout, shrink))
        return true;
    art_close(preview->draft_art);
    preview->draft_art = NULL;
    free(small->frames);
    *small = (struct layout){0};
    if (!layout_shrink(small, full.layout, shrink, diag))
        return false;
    struct look look = *full.look;
    look.frames.shrink = shrink;
    look.antialias = true;
    full.look = &look;
    return !is_to_scale(small, full.layout, shrink) ||
           (preview->draft_art = art_shrink(&full, small, diag));
}

bool shot_bake_draft(struct bitmap *bitmap, int *shrink, const struct shot *shot,
                     struct preview *preview, struct diag *diag)
{
    struct settings settings = shot->sheet.in_pixels;
    struct bake bake = shot->sheet.bake;
    bake.look = &settings.look;
    *bitmap = (struct bitmap){0};
    *shrink = shrink_for(shot);
    if (*shrink > 1 && !make_draft_art(preview, bake, *shrink, diag))
        return false;
    if (*shrink == 1 || !preview->draft_art) {
        *shrink = 1;
        return sheet_bake_bitmap(&shot->sheet, bitmap, diag);
    }
    struct place root = place_root(&settings);
    shrink_lengths(&root, *shrink);
    bake.art = preview->draft_art;
    bake.layout = &preview->draft_layout;
    struct row_sink *sink = bitmap_sink_create(bitmap, true, diag);
    bool ok = sink && render_bake(&bake, sink, diag);
    sink_close(sink);
    return ok;
}
