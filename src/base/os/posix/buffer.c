#include "base/os/buffer.h"

#include <errno.h>
#include <stdlib.h>

#include "base/memory.h"

bool buffer_open(struct buffer *buffer, struct diag *diag)
{
    *buffer = (struct buffer){0};
    errno = 0;
    buffer->stream = open_memstream(&buffer->bytes, &buffer->size);
    return buffer->stream || memory_fail(diag);
}

/* glibc sets no error flag for a write that found no memory, and only errno tells. */
bool buffer_close(struct buffer *buffer, struct diag *diag)
{
    bool is_whole = !ferror(buffer->stream) && errno != ENOMEM;
    if (fclose(buffer->stream) != 0 || !is_whole || !buffer->bytes)
        memory_fail(diag);
    if (!diag_failed(diag))
        return true;
    free(buffer->bytes);
    *buffer = (struct buffer){0};
    return false;
}
