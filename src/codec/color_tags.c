#include "codec/color_tags.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/input.h"

enum { ICC_SPACE_OFFSET = 16, ICC_HEADER_BYTES = 128, PNG_ONE = 100000 };

enum { CICP, SRGB, GAMA, CHRM };

/* Primaries and a transfer function that ITU-T H.273 defines; RGB; and a flag for the range. */
static bool is_valid_cicp(const uint8_t *data)
{
    uint8_t primaries = data[0], transfer = data[1];
    return (primaries == 1 || (primaries >= 4 && primaries <= 12) || primaries == 22) &&
           (transfer == 1 || (transfer >= 4 && transfer <= 18)) && data[2] == 0 && data[3] <= 1;
}

static bool is_valid_srgb(const uint8_t *data)
{
    return data[0] <= 3;
}

/* The range that libpng takes. */
static bool is_valid_gama(const uint8_t *data)
{
    return load_big_endian(data) >= 16 && load_big_endian(data) <= 625000000;
}

/* White and the three primaries, each a chromaticity x, y. White's y is divided by. */
static bool is_valid_chrm(const uint8_t *data)
{
    for (int i = 0; i < 4; i++)
        if ((int64_t)load_big_endian(data + 8 * i) + load_big_endian(data + 8 * i + 4) > PNG_ONE)
            return false;
    return load_big_endian(data + 4) > 0;
}

void color_tags_add_chunk(struct color_tags *tags, const char *type, const uint8_t *data,
                          size_t size)
{
    static const struct {
        const char *type;
        size_t size;
        bool (*is_valid)(const uint8_t *data);
    } kinds[COLOR_CHUNK_KINDS] = {
        [CICP] = {"cICP", 4, is_valid_cicp},
        [SRGB] = {"sRGB", 1, is_valid_srgb},
        [GAMA] = {"gAMA", 4, is_valid_gama},
        [CHRM] = {"cHRM", 32, is_valid_chrm},
    };

    for (int i = 0; i < COLOR_CHUNK_KINDS; i++) {
        struct color_chunk *chunk = &tags->chunks[i];
        if (!chunk->type && strcmp(type, kinds[i].type) == 0 && size == kinds[i].size &&
            kinds[i].is_valid(data)) {
            *chunk = (struct color_chunk){.type = kinds[i].type, .size = size};
            memcpy(chunk->data, data, size);
        }
    }
}

/* Whether the chunk is missing, or each of its numbers is within 0.01 of what sRGB has. */
static bool agrees_with(const struct color_chunk *chunk, const int64_t *srgb, size_t count)
{
    for (size_t i = 0; chunk->type && i < count; i++)
        if (llabs(load_big_endian(chunk->data + 4 * i) - srgb[i]) > PNG_ONE / 100)
            return false;
    return true;
}

/* Its description says so, in ASCII or, from version 4 on, in UTF-16. */
static bool is_srgb_profile(const struct color_tags *tags)
{
    for (size_t i = 0; i + 8 <= tags->profile_size; i++)
        if (memcmp(tags->profile + i, "sRGB", 4) == 0 ||
            memcmp(tags->profile + i, "\0s\0R\0G\0B", 8) == 0)
            return true;
    return false;
}

/* What makes a viewer show the colours as other than sRGB, in the order in which it looks. */
static const char *lost_tag(const struct color_tags *tags, bool keeps_profile)
{
    static const int64_t gamma[] = {45455};
    static const int64_t primaries[] = {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000};
    const struct color_chunk *chunks = tags->chunks;
    if (tags->profile && keeps_profile)
        return NULL;
    if (chunks[CICP].type)
        return memcmp(chunks[CICP].data, "\1\15\0\1", 4) == 0 ? NULL : "cICP chunk";
    if (tags->profile)
        return is_srgb_profile(tags) ? NULL : "colour profile";
    if (chunks[SRGB].type)
        return NULL;
    if (!agrees_with(&chunks[GAMA], gamma, COUNT_OF(gamma)))
        return "gAMA chunk";
    return agrees_with(&chunks[CHRM], primaries, COUNT_OF(primaries)) ? NULL : "cHRM chunk";
}

void color_tags_note_loss(const struct color_tags *tags, const char *format_name,
                          bool keeps_profile, struct diag *diag)
{
    const char *lost = tags ? lost_tag(tags, keeps_profile) : NULL;
    if (lost)
        diag_note(diag,
                  "has a %s, which a %s cannot hold, so its colours will show as sRGB; "
                  "write a PNG to keep it",
                  lost, format_name);
}

bool color_tags_add_profile(struct color_tags *tags, const uint8_t *profile, size_t size,
                            struct diag *diag)
{
    if (size < ICC_HEADER_BYTES || memcmp(profile + ICC_SPACE_OFFSET, "RGB ", 4) != 0)
        return true;
    tags->profile = memory_alloc(size, 1, diag);
    if (!tags->profile)
        return false;
    memcpy(tags->profile, profile, size);
    tags->profile_size = size;
    return true;
}

bool color_tags_copy(struct color_tags *copy, const struct color_tags *from, struct diag *diag)
{
    *copy = (struct color_tags){0};
    if (!from)
        return true;
    memcpy(copy->chunks, from->chunks, sizeof copy->chunks);
    return color_tags_add_profile(copy, from->profile, from->profile_size, diag);
}

void color_tags_free(struct color_tags *tags)
{
    free(tags->profile);
}
