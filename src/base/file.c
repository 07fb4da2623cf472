#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"

enum { READ_STEP = 64 << 10 };

const char *file_display_name(const char *path)
{
    return path_is_dash(path) ? "standard input" : path;
}

static bool is_longer_than(FILE *stream, size_t limit)
{
    struct file_status status = descriptor_status(fileno(stream));
    return status.type == FILE_REGULAR && (size_t)status.size > limit;
}

static char *read_stream(FILE *stream, const char *name, size_t limit, const char *kind,
                         size_t *size, struct diag *diag)
{
    char *bytes = NULL;
    size_t capacity = 0;
    bool too_long = is_longer_than(stream, limit);
    *size = 0;
    while (!too_long && memory_reserve(&bytes, &capacity, *size + READ_STEP + 1, 1, diag)) {
        size_t count = fread(bytes + *size, 1, READ_STEP, stream);
        *size += count;
        too_long = *size > limit;
        if (ferror(stream)) {
            diag_fail_errno(diag, "%s: cannot read", name);
            break;
        }
        if (count < READ_STEP && !too_long) {
            bytes[*size] = '\0';
            return bytes;
        }
    }
    if (too_long)
        diag_fail(diag, "%s: larger than the limit of %zu MB for %s", name, limit >> 20, kind);
    free(bytes);
    return NULL;
}

char *file_read(const char *path, size_t limit, const char *kind, size_t *size, struct diag *diag)
{
    FILE *stream = path_is_dash(path) ? stdin : fopen(path, "rb");
    if (!stream) {
        diag_fail_errno(diag, "%s: cannot open", path);
        return NULL;
    }
    char *bytes = read_stream(stream, file_display_name(path), limit, kind, size, diag);
    if (stream != stdin)
        fclose(stream);
    return bytes;
}

bool file_make_text(char *bytes, size_t size, const char *name, const char *kind, struct diag *diag)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    size_t mark_size = strlen(byte_order_mark), start = 0;
    if (strlen(bytes) != size)
        return diag_fail(diag, "%s: is UTF-16 or not text at all; save %s as UTF-8", name, kind);
    /* cJSON would skip a second one, and the offsets of its values would not fit the text. */
    while (strncmp(bytes + start, byte_order_mark, mark_size) == 0)
        start += mark_size;
    memmove(bytes, bytes + start, size - start + 1);
    return true;
}

char *file_read_text(const char *path, size_t limit, const char *kind, struct diag *diag)
{
    size_t size;
    char *text = file_read(path, limit, kind, &size, diag);
    if (!text || file_make_text(text, size, file_display_name(path), kind, diag))
        return text;
    free(text);
    return NULL;
}

size_t file_read_start(const char *path, char *bytes, size_t size)
{
    int descriptor = descriptor_open(path);
    ptrdiff_t count = descriptor < 0 ? 0 : descriptor_read(descriptor, bytes, size - 1);
    descriptor_close(descriptor);
    count = count < 0 ? 0 : count;
    bytes[count] = '\0';
    return (size_t)count;
}
