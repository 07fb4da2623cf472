#include "codec/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"

struct byte_input *input_open(const char *path, struct diag *diag)
{
    struct byte_input *input = memory_alloc(1, sizeof *input, diag);
    if (!input)
        return NULL;
    input->next = input->end = 0;
    input->name = memory_printf(diag, "%s", file_display_name(path));
    input->descriptor = descriptor_open(path);
    struct file_status status = {0};
    if (input->name && input->descriptor >= 0)
        status = descriptor_status(input->descriptor);
    if (status.type == FILE_UNKNOWN) {
        diag_fail_errno(diag, "%s: cannot open", file_display_name(path));
        input_close(input);
        return NULL;
    }
    input->file_bytes = status.type == FILE_REGULAR ? status.size : -1;
    return input;
}

struct byte_input *input_open_bytes(const char *bytes, size_t size, const char *name,
                                    struct diag *diag)
{
    struct byte_input *input = memory_zeroed(1, sizeof *input, diag);
    if (!input || !(input->name = memory_printf(diag, "%s", name))) {
        free(input);
        return NULL;
    }
    input->descriptor = -1;
    input->memory = bytes;
    input->memory_bytes = size;
    input->file_bytes = (int64_t)size;
    return input;
}

static ptrdiff_t read_memory(struct byte_input *input, void *bytes, size_t count)
{
    count = count < input->memory_bytes ? count : input->memory_bytes;
    memcpy(bytes, input->memory, count);
    input->memory += count;
    input->memory_bytes -= count;
    return (ptrdiff_t)count;
}

static ptrdiff_t read_some(struct byte_input *input, void *bytes, size_t count, struct diag *diag)
{
    if (input->descriptor < 0)
        return read_memory(input, bytes, count);
    ptrdiff_t got = descriptor_read(input->descriptor, bytes, count);
    if (got < 0)
        diag_fail_errno(diag, "%s: cannot read", input->name);
    return got;
}

bool input_peek(struct byte_input *input, size_t count, struct diag *diag)
{
    if (input->end - input->next >= count)
        return true;
    input->end -= input->next;
    memmove(input->buffer, input->buffer + input->next, input->end);
    input->next = 0;
    while (input->end < count) {
        ptrdiff_t got =
            read_some(input, input->buffer + input->end, INPUT_BUFFER_BYTES - input->end, diag);
        if (got <= 0)
            return got == 0;
        input->end += (size_t)got;
    }
    return true;
}

bool input_read(struct byte_input *input, void *bytes, size_t count, struct diag *diag)
{
    for (size_t done = 0; done < count;) {
        if (!input_peek(input, 1, diag))
            return false;
        size_t held = input->end - input->next, step = held < count - done ? held : count - done;
        if (held == 0)
            return input_fail_truncated(input, diag);
        memcpy((uint8_t *)bytes + done, input->buffer + input->next, step);
        input->next += step;
        done += step;
    }
    return true;
}

void input_drain(struct byte_input *input)
{
    while (input->file_bytes < 0 &&
           descriptor_read(input->descriptor, input->buffer, INPUT_BUFFER_BYTES) > 0)
        continue;
}

bool input_fail_truncated(const struct byte_input *input, struct diag *diag)
{
    return diag_fail(diag, "%s: truncated, it ends before its image does; export or copy it again",
                     input->name);
}

bool input_fail_corrupt(const struct byte_input *input, const char *format_name, const char *cause,
                        struct diag *diag)
{
    return diag_fail(diag, "%s: corrupt %s (%s); export or copy it again", input->name, format_name,
                     cause);
}

void input_close(struct byte_input *input)
{
    if (!input)
        return;
    descriptor_close(input->descriptor);
    free(input->name);
    free(input);
}
