#include "codec/indices.h"

int indices_clear(const struct palette *palette)
{
    int index = 0;
    while (index < palette->count && !palette->is_clear[index])
        index++;
    return index;
}

int indices_count(const struct palette *palette, bool has_clear_pixels)
{
    return max_int(palette->count, has_clear_pixels ? indices_clear(palette) + 1 : 0);
}

/* Where `color` is in the hash table, or would go. */
static uint32_t find_slot(const struct indices *indices, uint32_t color)
{
    uint32_t slot = scrambled(color) >> (32 - INDEX_SLOT_BITS);
    while (indices->slot_colors[slot] != color && indices->slot_colors[slot] != 0)
        slot = (slot + 1) % COUNT_OF(indices->slot_colors);
    return slot;
}

void indices_init(struct indices *indices, const struct palette *palette)
{
    *indices = (struct indices){.clear = (uint8_t)indices_clear(palette)};
    /* Backwards, so that a repeated colour gets its first index. */
    for (int i = palette->count - 1; i >= 0; i--) {
        if (palette->is_clear[i])
            continue;
        const uint8_t *rgb = palette->colors[i];
        uint32_t color = pixel_at((uint8_t[]){rgb[0], rgb[1], rgb[2], UINT8_MAX}, 0);
        uint32_t slot = find_slot(indices, color);
        indices->slot_colors[slot] = color;
        indices->slot_indices[slot] = (uint8_t)i;
    }
}

void indices_of_row(const struct indices *indices, const uint8_t *row, int width, uint8_t *out)
{
    for (int x = 0; x < width; x++) {
        uint8_t index = indices->slot_indices[find_slot(indices, pixel_at(row, x))];
        out[x] = row[4 * x + 3] == 0 ? indices->clear : index;
    }
}
