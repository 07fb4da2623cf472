/* The C library has no stream to memory. A temporary file is the nearest thing: the system keeps
 * it in its cache, and deletes it however the process ends. */
#include "base/os/buffer.h"

#include <io.h>
#include <stdatomic.h>

#include "base/memory.h"
#include "base/os/temporary.h"
#include "base/os/windows/wide.h"

static int create_scratch_file(char folder[PATH_MAX])
{
    static atomic_uint serial;
    wchar_t wide[PATH_MAX];
    char path[PATH_MAX + 64];
    if (!(GetTempPathW(PATH_MAX, wide) || wide_fail()) || !wide_to_path(wide, folder))
        return -1;
    HANDLE handle;
    do {
        snprintf(path, sizeof path, "%scelbake-%d-%u.tmp", folder, temporary_owner(), serial++);
        handle = wide_open(path, GENERIC_READ | GENERIC_WRITE, 0, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    } while (!handle && errno == EEXIST);
    return wide_descriptor(handle);
}

bool buffer_open(struct buffer *buffer, struct diag *diag)
{
    char folder[PATH_MAX] = "TEMP";
    int descriptor = create_scratch_file(folder);
    *buffer = (struct buffer){.stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+b")};
    if (buffer->stream)
        return true;
    diag_fail_errno(diag, "%s: cannot write a temporary file", folder);
    descriptor_close(descriptor);
    return false;
}

static bool read_back(struct buffer *buffer, struct diag *diag)
{
    if (fflush(buffer->stream) != 0 || ferror(buffer->stream))
        return diag_fail_errno(diag, "TEMP: cannot write a temporary file");
    buffer->size = (size_t)_filelengthi64(fileno(buffer->stream));
    rewind(buffer->stream);
    if (!(buffer->bytes = memory_alloc(buffer->size + 1, 1, diag)))
        return false;
    size_t count = fread(buffer->bytes, 1, buffer->size, buffer->stream);
    buffer->bytes[count] = '\0';
    return count == buffer->size || diag_fail_errno(diag, "TEMP: cannot read a temporary file");
}

bool buffer_close(struct buffer *buffer, struct diag *diag)
{
    bool ok = !diag_failed(diag) && read_back(buffer, diag);
    fclose(buffer->stream);
    if (ok)
        return true;
    free(buffer->bytes);
    *buffer = (struct buffer){0};
    return false;
}
