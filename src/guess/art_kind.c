/* Pixel art is small, and has hard alpha and few colours, in steps. Other art that fills its frames
 * is a scene if it has relief, and a photo if it has many colours, in gradients. The rest is drawn.
 */
#include "guess/art_kind.h"

#include <stdlib.h>
#include <string.h>

#include "base/kernel.h"
#include "image/rgba8.h"

const char *const art_kind_names[] = {"pixel", "scene", "photo", "drawn", NULL};

enum {
    GENTLE = 4,        /* no channel changes by more, in a gradient */
    MOST_ALPHAS = 6,   /* clear and solid, and a few for shadows and glass */
    PHOTO_COLORS = 96, /* a grey photograph has no more than 256 */
    DECISIVE_SEEN = 1 << 19,
    DECISIVE_VISIBLE = 1 << 14,
};

void kind_tally_start(struct kind_tally *tally, const struct layout *layout, bool has_relief)
{
    memset(tally, 0, sizeof *tally);
    tally->has_relief = has_relief;
    tally->may_be_pixel = true;
    for (int i = 0; i < layout->frame_count; i++)
        tally->area += rect_area(layout->frames[i].source);
}

KERNEL(static, count_pixels, (struct kind_tally * tally, const uint32_t *row, int width),
       (tally, row, width))
{
    int visible = is_visible(row[0]), solid = byte_of(row[0], 3) == 255, steps = 0, gentle = 0;
    for (int x = 1; x < width; x++) {
        int change = 0;
        for (int c = 0; c < 3; c++)
            change = max_int(change, abs(byte_of(row[x], c) - byte_of(row[x - 1], c)));
        int is_step = is_visible(row[x]) & is_visible(row[x - 1]) & (change > 0);
        visible += is_visible(row[x]);
        solid += byte_of(row[x], 3) == 255;
        steps += is_step;
        gentle += is_step & (change <= GENTLE);
    }
    tally->seen += width;
    tally->visible += visible;
    tally->solid += solid;
    tally->steps += steps;
    tally->gentle_steps += gentle;
}

static void add_colors(struct kind_tally *tally, struct color_set *set, const uint32_t *row,
                       int width)
{
    for (int x = 0; x < width && set->count <= PIXEL_ART_COLORS; x++) {
        uint32_t pixel = row[x];
        if (!is_visible(pixel) || (x > 0 && pixel == row[x - 1]))
            continue;
        size_t slot = (pixel * 2654435761U >> 16) % COUNT_OF(set->slots);
        while (set->slots[slot] && set->slots[slot] != pixel)
            slot = (slot + 1) % COUNT_OF(set->slots);
        set->count += !set->slots[slot];
        set->slots[slot] = pixel;
        tally->alphas[byte_of(pixel, 3) / 64] |= 1ULL << byte_of(pixel, 3) % 64;
    }
    tally->most_colors = max_int(tally->most_colors, set->count);
}

/* Of the frames that lie side by side, a few stand for all. NULL for the others. */
static struct color_set *set_of(struct kind_tally *tally, const struct frame *frame)
{
    struct color_set *unused = NULL;
    for (struct color_set *set = tally->sets; set < tally->sets + COUNTED_FRAMES; set++) {
        if (set->frame == frame)
            return set;
        if (!set->frame || set->count == 0)
            unused = unused ? unused : set;
    }
    if (unused && unused->count)
        memset(unused, 0, sizeof *unused);
    if (unused)
        unused->frame = frame;
    return unused;
}

static int alpha_count(const struct kind_tally *tally)
{
    int count = 1;
    for (size_t i = 0; i < COUNT_OF(tally->alphas); i++)
        count += __builtin_popcountll(tally->alphas[i]);
    return count;
}

static bool fills_frames(const struct kind_tally *tally)
{
    return tally->solid * 10 >= tally->seen * 9;
}

static bool looks_photographed(const struct kind_tally *tally)
{
    return tally->most_colors > PHOTO_COLORS && tally->steps * 4 >= tally->visible;
}

bool kind_tally_add(struct kind_tally *tally, const struct frame_rows *rows)
{
    struct color_set *set = set_of(tally, rows->frame);
    int width = rows->frame->source.width;
    for (int y = rows->first; y < rows->end; y++) {
        const uint32_t *row = frame_row(rows, rows->albedo, y);
        int64_t visible_before = tally->visible;
        count_pixels(tally, row, width);
        if (set && tally->visible > visible_before)
            add_colors(tally, set, row, width);
    }
    if (set && frame_rows_are_last(rows))
        set->frame = NULL;
    tally->may_be_pixel =
        tally->most_colors <= PIXEL_ART_COLORS && alpha_count(tally) <= MOST_ALPHAS;

    if (!tally->may_be_pixel && (tally->seen - tally->solid) * 10 > tally->area)
        return false;
    if (tally->seen < DECISIVE_SEEN || tally->visible < DECISIVE_VISIBLE)
        return true;
    /* A photograph may start with a blank sky. */
    return fills_frames(tally) && !tally->has_relief && !looks_photographed(tally);
}

enum art_kind kind_tally_kind(const struct kind_tally *tally, int basis)
{
    /* A grey photograph has few colours too, but hardly two neighbours alike. */
    bool is_grainy = tally->most_colors > PHOTO_COLORS && tally->steps * 5 >= tally->visible * 4;
    if (tally->may_be_pixel && basis <= PIXEL_ART_BASIS && !is_grainy &&
        tally->gentle_steps * 3 <= tally->steps)
        return ART_PIXEL;
    if (!fills_frames(tally))
        return ART_DRAWN;
    return tally->has_relief ? ART_SCENE : looks_photographed(tally) ? ART_PHOTO : ART_DRAWN;
}
