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
    GENTLE = 10,          /* no channel changes by more, in a gradient */
    GRADIENT_COLORS = 48, /* fewer are a palette, however close they lie */
    MOST_ALPHAS = 6,      /* clear and solid, and a few for shadows and glass */
    PHOTO_COLORS = 96,    /* a grey photograph has no more than 256 */
    DECISIVE_SEEN = 1 << 19,
    DECISIVE_VISIBLE = 1 << 14,
};

void kind_tally_start(struct kind_tally *tally, const struct layout *layout, bool has_relief)
{
    *tally = (struct kind_tally){.frame_count = layout->frame_count, .has_relief = has_relief};
    for (int i = 0; i < layout->frame_count; i++)
        tally->area += rect_area(layout->frames[i].source);
}

KERNEL(static, count_alpha, (struct kind_tally * tally, const uint32_t *row, int width),
       (tally, row, width))
{
    int visible = 0, solid = 0;
    for (int x = 0; x < width; x++) {
        visible += is_visible(row[x]);
        solid += byte_of(row[x], 3) == 255;
    }
    tally->has_ended |= tally->visible && !visible;
    tally->seen += width;
    tally->visible += visible;
    tally->solid += solid;
    tally->spanned += is_visible(row[0]) && is_visible(row[width - 1]) ? width : 0;
}

KERNEL(static, count_steps, (struct kind_tally * tally, const uint32_t *row, int width),
       (tally, row, width))
{
    int rims = 0, hard_rims = 0, steps = 0, gentle = 0;
    for (int x = 1; x < width; x++) {
        int change = 0, here = byte_of(row[x], 3), before = byte_of(row[x - 1], 3);
        for (int c = 0; c < 3; c++)
            change = max_int(change, abs(byte_of(row[x], c) - byte_of(row[x - 1], c)));
        int is_step = min_int(min_int(here, before), change) > 0;
        rims += (here == 0) != (before == 0);
        hard_rims += abs(here - before) == 255;
        steps += is_step;
        gentle += is_step & (change <= GENTLE);
    }
    tally->rims += rims;
    tally->hard_rims += hard_rims;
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
        if (set->slots[slot])
            continue;
        tally->counted_frames += set->count++ == 0;
        tally->colorful_frames += set->count > PIXEL_ART_COLORS;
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

/* Pixel art may have a glow or a fading trail, but its silhouettes are not antialiased. */
static bool has_hard_alpha(const struct kind_tally *tally)
{
    return tally->hard_rims * 3 >= tally->rims * 2 || alpha_count(tally) <= MOST_ALPHAS;
}

static bool has_few_colors(const struct kind_tally *tally)
{
    return tally->colorful_frames * 4 <= tally->counted_frames;
}

/* A grey photograph has few colours too, but hardly two neighbours alike. */
static bool has_steps(const struct kind_tally *tally)
{
    return (tally->most_colors <= GRADIENT_COLORS || tally->gentle_steps * 5 <= tally->steps * 2) &&
           (tally->most_colors <= PHOTO_COLORS || tally->steps * 10 < tally->visible * 9);
}

static bool is_solid(const struct kind_tally *tally)
{
    return tally->solid * 10 >= tally->seen * 9;
}

/* A render's sky is often clear. */
static bool has_ground(const struct kind_tally *tally)
{
    return tally->spanned * 4 >= tally->area && tally->solid * 5 >= tally->seen * 2;
}

static bool looks_photographed(const struct kind_tally *tally)
{
    return tally->most_colors > PHOTO_COLORS && tally->steps * 4 >= tally->visible;
}

static bool is_surely_not_pixel_art(const struct kind_tally *tally)
{
    return tally->frame_count == 1 &&
           (tally->colorful_frames || (tally->rims >= 64 && tally->hard_rims * 4 < tally->rims &&
                                       alpha_count(tally) > MOST_ALPHAS));
}

static bool is_in_doubt(const struct kind_tally *tally)
{
    bool has_seen_enough = tally->seen >= DECISIVE_SEEN && tally->visible >= DECISIVE_VISIBLE;
    if (!has_seen_enough && !is_surely_not_pixel_art(tally))
        return true;
    int64_t clear = tally->seen - tally->solid;
    if (!tally->has_relief) /* a photograph may start with a blank sky */
        return has_seen_enough ? is_solid(tally) && !looks_photographed(tally)
                               : clear * 10 <= tally->area;
    if (has_seen_enough && (is_solid(tally) || tally->has_ended || tally->frame_count > 1))
        return false;
    return !has_ground(tally) && clear * 5 <= tally->area * 3;
}

bool kind_tally_add(struct kind_tally *tally, const struct frame_rows *rows)
{
    struct color_set *set = set_of(tally, rows->frame);
    bool asks_for_colors = !tally->has_relief || !is_surely_not_pixel_art(tally);
    int width = rows->frame->source.width;
    for (int y = rows->first; y < rows->end; y++) {
        const uint32_t *row = frame_row(rows, rows->albedo, y);
        int64_t visible_before = tally->visible;
        count_alpha(tally, row, width);
        if (!asks_for_colors || tally->visible == visible_before)
            continue;
        count_steps(tally, row, width);
        if (set)
            add_colors(tally, set, row, width);
    }
    if (set && frame_rows_are_last(rows))
        set->frame = NULL;
    return is_in_doubt(tally);
}

enum art_kind kind_tally_kind(const struct kind_tally *tally, int basis)
{
    if (basis <= PIXEL_ART_BASIS && has_hard_alpha(tally) && has_few_colors(tally) &&
        has_steps(tally))
        return ART_PIXEL;
    if (tally->has_relief)
        return is_solid(tally) || has_ground(tally) ? ART_SCENE : ART_DRAWN;
    return is_solid(tally) && looks_photographed(tally) ? ART_PHOTO : ART_DRAWN;
}
