#include "codec/exif.h"

#include <string.h>

enum {
    TAG_ORIENTATION = 0x0112,
    TAG_X_RESOLUTION = 0x011a,
    TAG_RESOLUTION_UNIT = 0x0128,
    TAG_PICTURE_LIST = 0xb002,
};

enum { TYPE_SHORT = 3, ENTRY_BYTES = 12, UNIT_NONE = 1, UNIT_CENTIMETRE = 3, PICTURE_BYTES = 16 };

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

/* Where a tag's entry is in the first directory; past the end if there is none. */
static uint64_t find_entry(struct tiff tiff, uint32_t tag)
{
    uint64_t directory = number_at(tiff, 4, 4), entry = directory + 2;
    for (uint32_t left = number_at(tiff, directory, 2); left > 0; left--, entry += ENTRY_BYTES)
        if (number_at(tiff, entry, 2) == tag)
            return entry;
    return tiff.size;
}

/* A whole number, or the offset of a longer value; 0 if the tag is missing. */
static uint32_t value_of(struct tiff tiff, uint32_t tag)
{
    uint64_t entry = find_entry(tiff, tag);
    return number_at(tiff, entry + 8, number_at(tiff, entry + 2, 2) == TYPE_SHORT ? 2 : 4);
}

static void read_resolution(struct tiff tiff, double dpi[2])
{
    uint32_t unit = value_of(tiff, TAG_RESOLUTION_UNIT);
    for (int axis = 0; axis < 2 && unit != UNIT_NONE; axis++) {
        uint64_t fraction = value_of(tiff, TAG_X_RESOLUTION + axis);
        double above = number_at(tiff, fraction, 4), below = number_at(tiff, fraction + 4, 4);
        if (fraction && below > 0)
            dpi[axis] = above / below * (unit == UNIT_CENTIMETRE ? 2.54 : 1);
    }
}

void exif_read(struct exif *exif, const uint8_t *bytes, size_t size)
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
    size_t start =
        size >= sizeof label && memcmp(bytes, label, sizeof label) == 0 ? sizeof label : 0;
    struct tiff tiff = {bytes + start, size - start};
    if (number_at(tiff, 2, 2) != '*')
        return;
    uint32_t value = value_of(tiff, TAG_ORIENTATION);
    if (value >= 1 && value < COUNT_OF(orientations))
        exif->orientation = orientations[value];
    read_resolution(tiff, exif->dpi);
}

struct byte_span mpf_further_pictures(const uint8_t *bytes, size_t size)
{
    struct tiff tiff = {bytes, size};
    struct byte_span span = {0};
    uint64_t list = value_of(tiff, TAG_PICTURE_LIST);
    uint64_t list_end = list + number_at(tiff, find_entry(tiff, TAG_PICTURE_LIST) + 4, 4);
    for (uint64_t at = list + PICTURE_BYTES; at < list_end && at < size; at += PICTURE_BYTES) {
        int64_t first = number_at(tiff, at + 8, 4), end = first + number_at(tiff, at + 4, 4);
        if (first > 0 && (span.first == 0 || first < span.first))
            span.first = first;
        if (first > 0 && end > span.end)
            span.end = end;
    }
    return span;
}
