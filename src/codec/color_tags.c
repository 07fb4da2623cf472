#include "codec/color_tags.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum { ICC_SPACE_OFFSET = 16, ICC_HEADER_BYTES = 128 };

void color_tags_add_chunk(struct color_tags *tags, const char *type, const uint8_t *data,
                          size_t size)
{
    static const struct {
        const char *type;
        size_t size;
    } kinds[COLOR_CHUNK_KINDS] = {{"cICP", 4}, {"sRGB", 1}, {"gAMA", 4}, {"cHRM", 32}};

    for (int i = 0; i < COLOR_CHUNK_KINDS; i++) {
        struct color_chunk *chunk = &tags->chunks[i];
        if (!chunk->type && strcmp(type, kinds[i].type) == 0 && size == kinds[i].size) {
            *chunk = (struct color_chunk){.type = kinds[i].type, .size = size};
            memcpy(chunk->data, data, size);
        }
    }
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

void color_tags_free(struct color_tags *tags)
{
    free(tags->profile);
}
