#include "codec/png/filter.h"

#include "base/kernel.h"

/* Where `color` is in the hash table, or would go. */
static uint32_t find_slot(const struct png_packing *packing, uint32_t color)
{
    uint32_t slot = scrambled(color) >> (32 - INDEX_SLOT_BITS);
    while (packing->slot_colors[slot] != color && packing->slot_colors[slot] != 0)
        slot = (slot + 1) % COUNT_OF(packing->slot_colors);
    return slot;
}

void png_packing_init(struct png_packing *packing, const struct sink_header *header)
{
    const struct palette *palette = header->palette;
    *packing = (struct png_packing){
        .width = header->width,
        .pixel_bytes = palette ? 1 : 3 + header->has_alpha,
        .clear_index = palette ? (uint8_t)palette->count : 0,
    };
    /* Backwards, so that a repeated colour gets its first index. */
    for (int i = palette ? palette->count - 1 : -1; i >= 0; i--) {
        const uint8_t *rgb = palette->colors[i];
        uint32_t color = pixel_at((uint8_t[]){rgb[0], rgb[1], rgb[2], UINT8_MAX}, 0);
        uint32_t slot = find_slot(packing, color);
        packing->slot_colors[slot] = color;
        packing->slot_indices[slot] = (uint8_t)i;
    }
}

size_t png_filtered_bytes(const struct png_packing *packing, int rows)
{
    return (1 + (size_t)packing->width * packing->pixel_bytes) * rows;
}

/* After the rows, there is one of RGBA for those that are filtered and then lose their alpha. */
size_t png_filter_room(const struct png_packing *packing, int rows)
{
    return png_filtered_bytes(packing, rows) + packing->width * pixel_bytes(PIXEL_RGBA8);
}

static void index_row(const struct png_packing *packing, const uint8_t *row, uint8_t *out)
{
    for (int x = 0; x < packing->width; x++) {
        uint8_t index = packing->slot_indices[find_slot(packing, pixel_at(row, x))];
        out[x] = row[4 * x + 3] == 0 ? packing->clear_index : index;
    }
}

KERNEL(static, drop_alpha, (const uint8_t *row, int width, uint8_t *out), (row, width, out))
{
    EACH (x, width) {
        out[3 * x] = row[4 * x];
        out[3 * x + 1] = row[4 * x + 1];
        out[3 * x + 2] = row[4 * x + 2];
    }
}

/* In the form that png_unfilter_template.h explains, which stays within bytes. */
INLINE uint8_t paeth(uint8_t left, uint8_t up, uint8_t corner)
{
    uint8_t low = left < up ? left : up, high = left < up ? up : left;
    uint8_t over_low = (corner > low ? corner : low) - low;
    uint8_t under_high = high - (corner < high ? corner : high);
    uint8_t rest = under_high <= (uint8_t)(over_low / 2) ? low : corner;
    return over_low <= (uint8_t)(under_high / 2) ? high : rest;
}

KERNEL(extern, png_filter_row,
       (enum png_filter filter, const uint8_t *row, const uint8_t *above, int bytes, uint8_t *out),
       (filter, row, above, bytes, out))
{
    for (int i = 0; i < 4; i++)
        out[i] = filter == FILTER_SUB ? row[i] : row[i] - above[i];
    if (filter != FILTER_PAETH) {
        const uint8_t *neighbours = filter == FILTER_SUB ? row : above + 4;
        EACH (i, bytes - 4)
            out[i + 4] = row[i + 4] - neighbours[i];
    } else {
        EACH (i, bytes - 4)
            out[i + 4] = row[i + 4] - paeth(row[i], above[i + 4], above[i]);
    }
}

void png_filter_strip(const struct png_packing *packing, const struct png_strip *strip,
                      enum png_filter filter, uint8_t *out)
{
    int width = packing->width;
    uint8_t *spare_row = out + png_filtered_bytes(packing, strip->end - strip->first);
    for (int y = strip->first; y < strip->end; y++, out += png_filtered_bytes(packing, 1)) {
        const uint8_t *row = strip->rows[y];
        out[0] = y == 0 && filter != FILTER_NONE ? FILTER_SUB : filter;
        if (filter != FILTER_NONE) {
            uint8_t *filtered = packing->pixel_bytes == 4 ? out + 1 : spare_row;
            png_filter_row(out[0], row, strip->rows[max_int(y - 1, 0)], 4 * width, filtered);
            row = filtered;
        }
        if (packing->pixel_bytes == 1)
            index_row(packing, row, out + 1);
        else if (packing->pixel_bytes == 3)
            drop_alpha(row, width, out + 1);
        else if (row != out + 1)
            memcpy(out + 1, row, 4 * (size_t)width);
    }
}
