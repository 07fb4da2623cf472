#include "image/palette.h"

#include "image/rgba8.h"

static void add_color(struct palette_collector *collector, uint32_t opaque)
{
    struct palette *palette = &collector->palette;
    uint32_t slot = color_hash(opaque, PALETTE_SLOT_BITS);
    while (collector->seen[slot] && collector->seen[slot] != opaque)
        slot = (slot + 1) % COUNT_OF(collector->seen);
    if (collector->seen[slot])
        return;
    collector->overflows = palette->count == LIMIT_PALETTE_COLORS;
    if (collector->overflows)
        return;
    collector->seen[slot] = opaque;
    memcpy(palette->colors[palette->count++], &opaque, sizeof *palette->colors);
}

bool palette_collect(struct palette_collector *collector, const uint32_t *pixels, int count,
                     bool is_premultiplied)
{
    for (int i = 0; i < count && !collector->overflows; i++) {
        if (!is_visible(pixels[i]) || (i > 0 && pixels[i] == pixels[i - 1]))
            continue;
        add_color(collector,
                  (is_premultiplied ? unpremultiplied(pixels[i]) : pixels[i]) | OPAQUE_BLACK);
    }
    return !collector->overflows;
}

bool palette_has(const struct palette *palette, uint32_t pixel)
{
    for (int i = 0; i < palette->count; i++)
        if (!palette->is_clear[i] && pixel_of_bytes(palette->colors[i]) == pixel)
            return true;
    return false;
}

bool palette_can_be_clear(const struct palette *palette)
{
    return palette->count < LIMIT_PALETTE_COLORS ||
           memchr(palette->is_clear, true, sizeof palette->is_clear);
}
