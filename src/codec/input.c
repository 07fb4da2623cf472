#include "codec/input.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/files.h"
#include "base/path.h"

/* It outlives its readers, since its buffer may hold the start of the next image. */
static struct byte_input standard_input;

static struct byte_input *open_standard_input(void)
{
    static char name[] = "standard input";
    struct byte_input *input = &standard_input;
    input->name = name;
    input->is_stream = true;
    input->descriptor = descriptor_open("-");
    return input;
}

static struct byte_input *open_file(const char *path, struct diag *diag)
{
    struct byte_input *input = memory_alloc(1, sizeof *input, diag);
    if (!input)
        return NULL;
    memset(input, 0, offsetof(struct byte_input, buffer));
    input->name = memory_printf(diag, "%s", path);
    input->descriptor = descriptor_open(path);
    return input;
}

struct byte_input *input_open(const char *path, struct diag *diag)
{
    struct byte_input *input = path_is_dash(path) ? open_standard_input() : open_file(path, diag);
    if (!input)
        return NULL;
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
    ptrdiff_t got = input->descriptor < 0 ? read_memory(input, bytes, count)
                                          : descriptor_read(input->descriptor, bytes, count);
    if (got < 0)
        diag_fail_errno(diag, "%s: cannot read", input->name);
    else
        input->fetched += got;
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

/* Takes up to `count` bytes, like read_some(). A long run does not pass through the buffer. */
static ptrdiff_t take_some(struct byte_input *input, void *bytes, size_t count, struct diag *diag)
{
    if (input->next == input->end && count >= INPUT_BUFFER_BYTES)
        return read_some(input, bytes, count, diag);
    if (!input_peek(input, 1, diag))
        return -1;
    size_t held = input->end - input->next, step = held < count ? held : count;
    memcpy(bytes, input->buffer + input->next, step);
    input->next += step;
    return (ptrdiff_t)step;
}

bool input_read(struct byte_input *input, void *bytes, size_t count, struct diag *diag)
{
    for (size_t done = 0; done < count;) {
        ptrdiff_t got = take_some(input, (uint8_t *)bytes + done, count - done, diag);
        if (got <= 0)
            return got == 0 && input_fail_truncated(input, diag);
        done += (size_t)got;
    }
    return true;
}

bool input_skip(struct byte_input *input, int64_t count, struct diag *diag)
{
    while (count > 0) {
        if (!input_peek(input, 1, diag))
            return false;
        int64_t held = (int64_t)(input->end - input->next), step = held < count ? held : count;
        if (held == 0)
            break;
        input->next += (size_t)step;
        count -= step;
    }
    return true;
}

void input_drain(struct byte_input *input)
{
    while (input->file_bytes < 0 && !input->is_stream &&
           descriptor_read(input->descriptor, input->buffer, INPUT_BUFFER_BYTES) > 0)
        continue;
}

bool input_check_size(const struct byte_input *input, int64_t least_bytes, struct diag *diag)
{
    return input->file_bytes < 0 || input->file_bytes >= least_bytes ||
           input_fail_truncated(input, diag);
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
    if (!input || input == &standard_input)
        return;
    descriptor_close(input->descriptor);
    free(input->name);
    free(input);
}
