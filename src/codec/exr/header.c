/* A header is a run of attributes, each a name, a type's name, a size and a value. An empty name
 * ends it, and in a file of several parts an empty header ends them all. */
#include "codec/exr/header.h"

#include <string.h>

enum {
    PREAMBLE_BYTES = 8,
    FLAGS_AT = 5,
    MULTIPART_FLAG = 0x10,
    CHANNEL_BYTES = 16, /* after its name */
    MOST_ATTRIBUTES = 4096,
};

struct cursor {
    const uint8_t *next, *end;
};

/* These two return NULL where the bytes run out. */
static const uint8_t *take_bytes(struct cursor *cursor, size_t count)
{
    if (count > (size_t)(cursor->end - cursor->next))
        return NULL;
    cursor->next += count;
    return cursor->next - count;
}

static const char *take_text(struct cursor *cursor)
{
    size_t length = strnlen((const char *)cursor->next, (size_t)(cursor->end - cursor->next));
    return (const char *)take_bytes(cursor, length + 1);
}

static int count_channels(struct cursor list)
{
    int count = 0;
    while (count <= EXR_MOST_CHANNELS && take_text(&list) && take_bytes(&list, CHANNEL_BYTES))
        count++;
    return count;
}

bool exr_refuse_compression(const struct exr_file *file, int compression, struct diag *diag)
{
    static const char *const newer[] = {"DWAA", "DWAB", "HTJ2K", "HTJ2K"};
    size_t index = (size_t)compression - EXR_COMPRESSION_DWAA;
    return diag_fail(diag,
                     "%s: is compressed with %s, which this build's OpenEXR library cannot decode; "
                     "save it with ZIP or PIZ",
                     file->input->name, index < COUNT_OF(newer) ? newer[index] : "a new method");
}

static bool check_part(const struct exr_file *file, struct cursor *cursor, int *channels,
                       struct diag *diag)
{
    int own_channels = 0;
    for (int count = 0; count <= MOST_ATTRIBUTES; count++) {
        const char *name = take_text(cursor);
        if (name && !*name)
            return own_channels > 0 || input_fail_corrupt(file->input, "EXR", "no channels", diag);
        const char *type = name ? take_text(cursor) : NULL;
        const uint8_t *size_bytes = type ? take_bytes(cursor, sizeof(uint32_t)) : NULL;
        uint32_t size = 0;
        if (size_bytes)
            memcpy(&size, size_bytes, sizeof size);
        const uint8_t *value = size_bytes ? take_bytes(cursor, size) : NULL;
        if (!value)
            return input_fail_truncated(file->input, diag);
        if (strcmp(name, "compression") == 0 && size == 1 && *value >= EXR_COMPRESSION_LAST_TYPE)
            return exr_refuse_compression(file, *value, diag);
        int listed =
            strcmp(type, "chlist") ? 0 : count_channels((struct cursor){value, value + size});
        own_channels += listed;
        *channels += listed;
        if (*channels > EXR_MOST_CHANNELS)
            return diag_fail(diag, "%s: has more channels than the limit of 4,096",
                             file->input->name);
    }
    return diag_fail(diag, "%s: has more attributes than the limit of 4,096 a part",
                     file->input->name);
}

bool exr_header_check(struct exr_file *file, struct diag *diag)
{
    struct cursor cursor = {file->bytes, file->bytes + file->size};
    if (!take_bytes(&cursor, PREAMBLE_BYTES))
        return input_fail_truncated(file->input, diag);
    bool is_multipart = file->bytes[FLAGS_AT] & MULTIPART_FLAG;
    int channels = 0;
    do {
        if (!check_part(file, &cursor, &channels, diag))
            return false;
        if (cursor.next == cursor.end)
            return input_fail_truncated(file->input, diag);
    } while (is_multipart && *cursor.next);
    file->header_size = (size_t)(cursor.next - file->bytes) + is_multipart;
    return true;
}
