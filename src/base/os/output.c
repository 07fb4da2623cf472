#include "base/os/output.h"

#include <errno.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/os/folder.h"
#include "base/os/system.h"
#include "base/os/temporary.h"
#include "base/path.h"

enum { BUFFER_BYTES = 64 << 10, MAX_LINKS = 40 };

const char *output_display_name(const char *path)
{
    return path_is_dash(path) ? "standard output" : path;
}

static bool write_failed(const struct output *output, struct diag *diag)
{
    return diag_fail_errno(diag, "%s: cannot write", output->name);
}

char *output_final_path(const char *path, struct diag *diag)
{
    char *current = memory_printf(diag, "%s", path);
    for (int links = 0; current && links < MAX_LINKS; links++) {
        char text[PATH_MAX];
        if (!system_read_link(current, text))
            break;
        char *next = path_beside(current, text, diag);
        free(current);
        current = next;
    }
    return current;
}

static const char *target_of(const struct output *output)
{
    return output->link_target ? output->link_target : output->name;
}

/* Returns the descriptor, or -1 with errno set. */
static int open_temporary(struct output *output, const struct file_status *replaced)
{
    int descriptor = -1;
    output->temporary = temporary_create(target_of(output), replaced, &descriptor);
    if (!output->temporary && errno == ENOENT && folder_make_for(target_of(output)))
        output->temporary = temporary_create(target_of(output), replaced, &descriptor);
    return descriptor;
}

static int open_descriptor(struct output *output, struct diag *diag)
{
    struct file_status status = link_status(output->name);
    if (status.type == FILE_LINK) {
        output->link_target = output_final_path(output->name, diag);
        if (!output->link_target)
            return -1;
        status = link_status(output->link_target);
    }
    if (status.type == FILE_UNKNOWN)
        return errno == ENOENT ? open_temporary(output, NULL) : -1;
    if (status.type == FILE_REGULAR)
        return open_temporary(output, &status);
    return system_open_stream(target_of(output));
}

bool output_open(struct output *output, const char *path, struct diag *diag)
{
    if (path_is_dash(path)) {
        *output = (struct output){.stream = stdout, .name = output_display_name(path)};
        return true;
    }
    *output = (struct output){.name = path, .buffer = memory_alloc(BUFFER_BYTES, 1, diag)};
    if (!output->buffer)
        return false;
    int descriptor = open_descriptor(output, diag);
    if (descriptor < 0)
        return write_failed(output, diag);
    output->stream = fdopen(descriptor, "wb");
    if (!output->stream) {
        write_failed(output, diag);
        descriptor_close(descriptor);
        return false;
    }
    setvbuf(output->stream, output->buffer, _IOFBF, BUFFER_BYTES);
    return true;
}

static bool release_stream(struct output *output)
{
    bool ok = !output->stream || output->stream == stdout || fclose(output->stream) == 0;
    free(output->buffer);
    output->stream = NULL;
    output->buffer = NULL;
    return ok;
}

bool output_close(struct output *output, struct diag *diag)
{
    if (!output->stream)
        return true;
    if (fflush(output->stream) != 0 || ferror(output->stream) || !release_stream(output))
        return write_failed(output, diag);
    return true;
}

bool output_commit(struct output *outputs, size_t count, struct diag *diag)
{
    for (size_t i = 0; i < count; i++)
        if (!output_close(&outputs[i], diag))
            return false;
    bool ok = true;
    temporary_hold_signals();
    for (struct output *output = outputs; ok && output < outputs + count; output++)
        if (output->temporary && !temporary_rename(output->temporary, target_of(output)))
            ok = write_failed(output, diag);
    temporary_release_signals();
    return ok;
}

void output_free(struct output *output)
{
    release_stream(output);
    temporary_free(output->temporary);
    free(output->link_target);
    *output = (struct output){0};
}
