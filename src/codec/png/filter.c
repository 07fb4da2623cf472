#include "codec/png/filter.h"

#include "base/kernel.h"
#include "codec/rgb.h"

int png_bit_depth(const struct sink_header *header)
{
    return header->palette && indices_count(header->palette, header->has_alpha) <= 2 ? 1 : 8;
}

void png_packing_init(struct png_packing *packing, const struct sink_header *header)
{
    packing->width = header->width;
    packing->pixel_bits = png_bit_depth(header) * (header->palette ? 1 : 3 + header->has_alpha);
    if (header->palette)
        indices_init(&packing->indices, header->palette);
}

size_t png_filtered_bytes(const struct png_packing *packing, int rows)
{
    return (1 + (size_t)divide_up(packing->width * packing->pixel_bits, 8)) * rows;
}

/* After the rows, there is one of RGBA for those that are filtered and then lose their alpha, or
 * whose indices become bits. */
size_t png_filter_room(const struct png_packing *packing, int rows)
{
    return png_filtered_bytes(packing, rows) + packing->width * pixel_bytes(PIXEL_RGBA8);
}

/* The first pixel of eight goes to the highest bit. */
static void pack_bits(const uint8_t *indices, int width, uint8_t *out)
{
    memset(out, 0, (size_t)divide_up(width, 8));
    for (int x = 0; x < width; x++)
        out[x / 8] |= (uint8_t)(indices[x] << (7 - x % 8));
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
            uint8_t *filtered = packing->pixel_bits == 32 ? out + 1 : spare_row;
            png_filter_row(out[0], row, strip->rows[max_int(y - 1, 0)], 4 * width, filtered);
            row = filtered;
        }
        if (packing->pixel_bits <= 8)
            indices_of_row(&packing->indices, row, width,
                           packing->pixel_bits == 8 ? out + 1 : spare_row);
        if (packing->pixel_bits == 1)
            pack_bits(spare_row, width, out + 1);
        else if (packing->pixel_bits == 24)
            rgb_from_rgba(out + 1, row, width);
        else if (packing->pixel_bits == 32 && row != out + 1)
            memcpy(out + 1, row, 4 * (size_t)width);
    }
}
