#include "codec/exif.h"

#include <string.h>

enum { TAG_ORIENTATION = 0x0112, TYPE_SHORT = 3, ENTRY_BYTES = 12 };

struct tiff {
    const uint8_t *bytes;
    size_t size;
};

/* In the byte order that the header names; 0 past the end. */
static uint32_t number_at(struct tiff tiff, uint64_t offset, int bytes)
{
    uint32_t number = 0;
    for (int i = 0; i < bytes && offset + bytes <= tiff.size; i++)
        number = number << 8 | tiff.bytes[offset + (tiff.bytes[0] == 'M' ? i : bytes - 1 - i)];
    return number;
}

static uint32_t find_orientation(struct tiff tiff)
{
    uint64_t directory = number_at(tiff, 4, 4), entry = directory + 2;
    for (uint32_t left = number_at(tiff, directory, 2); left > 0; left--, entry += ENTRY_BYTES)
        if (number_at(tiff, entry, 2) == TAG_ORIENTATION)
            return number_at(tiff, entry + 8, number_at(tiff, entry + 2, 2) == TYPE_SHORT ? 2 : 4);
    return 0;
}

bool exif_read_orientation(const uint8_t *segment, size_t size, struct orientation *orientation)
{
    static const uint8_t label[] = {'E', 'x', 'i', 'f', 0, 0};
    static const struct orientation orientations[] = {
        [2] = {.mirrors_x = true},
        [3] = {.mirrors_x = true, .mirrors_y = true},
        [4] = {.mirrors_y = true},
        [5] = {.swaps = true},
        [6] = {.swaps = true, .mirrors_y = true},
        [7] = {.swaps = true, .mirrors_x = true, .mirrors_y = true},
        [8] = {.swaps = true, .mirrors_x = true},
    };
    if (size < sizeof label || memcmp(segment, label, sizeof label) != 0)
        return false;
    uint32_t value = find_orientation((struct tiff){segment + sizeof label, size - sizeof label});
    if (value < 1 || value >= COUNT_OF(orientations))
        return false;
    *orientation = orientations[value];
    return true;
}
