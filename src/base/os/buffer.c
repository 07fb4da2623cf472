/* Unlike open_memstream(), this stream is sure to flag a write that found no memory. */
#include "base/os/buffer.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static ssize_t append(void *cookie, const char *bytes, size_t count)
{
    struct buffer *buffer = cookie;
    if (!memory_reserve(&buffer->bytes, &buffer->capacity, buffer->size + count + 1, 1,
                        &(struct diag){0}))
        return 0;
    memcpy(buffer->bytes + buffer->size, bytes, count);
    buffer->size += count;
    buffer->bytes[buffer->size] = '\0';
    return (ssize_t)count;
}

bool buffer_open(struct buffer *buffer, struct diag *diag)
{
    *buffer = (struct buffer){0};
    buffer->stream = fopencookie(buffer, "w", (cookie_io_functions_t){.write = append});
    return buffer->stream || memory_fail(diag);
}

bool buffer_close(struct buffer *buffer, struct diag *diag)
{
    bool is_whole = !ferror(buffer->stream);
    if (fclose(buffer->stream) != 0 || !is_whole)
        memory_fail(diag);
    if (!diag_failed(diag))
        return true;
    free(buffer->bytes);
    *buffer = (struct buffer){0};
    return false;
}
