#include "codec/mark.h"

#include <string.h>

#include "base/os/files.h"
#include "codec/codec.h"

/* A GIF's header, colour table and loop count come before its comment. */
enum { GIF_HEADER_BYTES = 13, GIF_LOOP_BYTES = 19, LONGEST_MARK = 64 };

struct mark {
    const char *magic; /* what the file starts with */
    long offset;       /* negative from the end */
    size_t size;
    const char *bytes;
};

#define BYTES(text) sizeof(text) - 1, (text)

static const struct mark marks[] = {
    {"\x89PNG", 37, BYTES("tEXt" MARK_PNG_TEXT)},
    {"\xff\xd8", 20, BYTES("\xff\xfe\0\x13" MARK_COMMENT)},
    {"P7\n", 3, BYTES("# " MARK_COMMENT "\n")},
    {"GIF89a", GIF_HEADER_BYTES, BYTES("!\xfe\x11" MARK_COMMENT)},
    {"GIF89a", GIF_HEADER_BYTES + GIF_LOOP_BYTES, BYTES("!\xfe\x11" MARK_COMMENT)},
    {"RIFF", 1 - (long)sizeof MARK_EXIF, BYTES(MARK_EXIF)},
};

static bool has_mark(FILE *stream, const uint8_t head[GIF_HEADER_BYTES], const struct mark *mark)
{
    char found[LONGEST_MARK];
    if (memcmp(head, mark->magic, strlen(mark->magic)) != 0)
        return false;
    long color_table_bytes = head[0] == 'G' ? 6L << (head[10] & 7) : 0;
    return fseek(stream, mark->offset + color_table_bytes,
                 mark->offset < 0 ? SEEK_END : SEEK_SET) == 0 &&
           fread(found, mark->size, 1, stream) == 1 && memcmp(found, mark->bytes, mark->size) == 0;
}

bool codec_file_is_ours(const char *path)
{
    FILE *stream = file_status(path).type == FILE_REGULAR ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    uint8_t head[GIF_HEADER_BYTES] = {0};
    bool has_head = fread(head, sizeof head, 1, stream) == 1, is_ours = false;
    for (size_t i = 0; has_head && !is_ours && i < COUNT_OF(marks); i++)
        is_ours = has_mark(stream, head, &marks[i]);
    fclose(stream);
    return is_ours;
}
