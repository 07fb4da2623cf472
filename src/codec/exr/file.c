#include "codec/exr/file.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "codec/exr/header.h"
#include "image/pixel.h"

#define MOST_BYTES ((int64_t)8 << 30)

enum { HEADER_GROWTH = 16, HEADER_SLACK = 64 << 10 };

static bool refuse_size(const struct exr_file *file, struct diag *diag)
{
    return diag_fail(diag, "%s: is past the limit of 8 GiB for an EXR", file->input->name);
}

/* Chunks lie in any order, and the input may be a pipe. */
static bool read_whole(struct exr_file *file, struct byte_input *input, struct diag *diag)
{
    size_t capacity = 0;
    if (input->file_bytes > MOST_BYTES)
        return refuse_size(file, diag);
    if (input->file_bytes > 0) {
        capacity = (size_t)input->file_bytes;
        if (!(file->bytes = memory_for_pixels(capacity)))
            return memory_fail(diag);
    }
    while (input_peek(input, 1, diag)) {
        size_t count = input->end - input->next;
        if (count == 0)
            return true;
        if ((int64_t)(file->size + count) > MOST_BYTES)
            return refuse_size(file, diag);
        if (!memory_reserve(&file->bytes, &capacity, file->size + count, 1, diag) ||
            !input_read(input, file->bytes + file->size, count, diag))
            return false;
        file->size += count;
    }
    return false;
}

static int64_t read_at(exr_const_context_t context, void *user_data, void *bytes, uint64_t count,
                       uint64_t offset, exr_stream_error_func_ptr_t report)
{
    (void)context, (void)report;
    const struct exr_file *file = user_data;
    size_t first = offset < file->size ? offset : file->size;
    if (count > file->size - first)
        count = file->size - first;
    memcpy(bytes, file->bytes + first, count);
    return (int64_t)count;
}

/* The library would print its errors. */
static void keep_quiet(exr_const_context_t context, exr_result_t result, const char *message)
{
    (void)context, (void)result, (void)message;
}

/* In a header the library believes whatever size a value claims for its parts, and reads on without
 * an attribute that it has no memory for. So its allocations are watched. */
static _Thread_local struct header_watch {
    size_t most_bytes; /* 0 while no header is read */
    exr_result_t fault;
} watch;

static void *allocate(size_t size)
{
    bool is_absurd = watch.most_bytes && size > watch.most_bytes;
    void *memory = is_absurd ? NULL : malloc(size ? size : 1);
    if (!memory)
        watch.fault = is_absurd ? EXR_ERR_INVALID_ATTR : EXR_ERR_OUT_OF_MEMORY;
    return memory;
}

bool exr_file_check(const struct exr_file *file, exr_result_t result, struct diag *diag)
{
    if (result == EXR_ERR_SUCCESS)
        return true;
    if (result == EXR_ERR_OUT_OF_MEMORY)
        return memory_fail(diag);
    return input_fail_corrupt(file->input, "EXR", exr_get_default_error_message(result), diag);
}

static bool check_window(const struct exr_file *file, exr_attr_box2i_t window, struct diag *diag)
{
    enum { FARTHEST = 1 << 29 }; /* so that offsets between windows fit an int */
    int64_t width = (int64_t)window.max.x - window.min.x + 1;
    int64_t height = (int64_t)window.max.y - window.min.y + 1;
    if (width < 1 || height < 1 || llabs(window.min.x) > FARTHEST || llabs(window.min.y) > FARTHEST)
        return input_fail_corrupt(file->input, "EXR", "an impossible window", diag);
    return image_size_check(file->input->name, width, height, diag);
}

static bool describe_part(struct exr_file *file, int index, struct diag *diag)
{
    struct exr_part *part = &file->parts[index];
    exr_const_context_t context = file->context;
    if (exr_get_name(context, index, &part->name) != EXR_ERR_SUCCESS)
        part->name = NULL;
    return exr_file_check(file, exr_get_storage(context, index, &part->storage), diag) &&
           exr_file_check(file, exr_get_channels(context, index, &part->channels), diag) &&
           exr_file_check(file, exr_get_compression(context, index, &part->compression), diag) &&
           exr_file_check(file, exr_get_data_window(context, index, &part->data_window), diag) &&
           check_window(file, part->data_window, diag);
}

static bool describe_parts(struct exr_file *file, struct diag *diag)
{
    exr_attr_box2i_t display;
    if (!exr_file_check(file, exr_get_count(file->context, &file->part_count), diag) ||
        !exr_file_check(file, exr_get_display_window(file->context, 0, &display), diag) ||
        !check_window(file, display, diag) ||
        !(file->parts = memory_zeroed((size_t)file->part_count, sizeof *file->parts, diag)))
        return false;
    file->left = display.min.x;
    file->top = display.min.y;
    file->width = display.max.x - display.min.x + 1;
    file->height = display.max.y - display.min.y + 1;
    for (int i = 0; i < file->part_count; i++)
        if (!describe_part(file, i, diag))
            return false;
    return true;
}

bool exr_file_open(struct exr_file *file, struct byte_input *input, struct diag *diag)
{
    *file = (struct exr_file){.input = input};
    if (!read_whole(file, input, diag) || !exr_header_check(file, diag))
        return false;
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.error_handler_fn = keep_quiet;
    settings.user_data = file;
    settings.read_fn = read_at;
    settings.flags = EXR_CONTEXT_FLAG_DISABLE_CHUNK_RECONSTRUCTION;
    settings.alloc_fn = allocate;
    settings.free_fn = free;
    watch = (struct header_watch){.most_bytes = HEADER_GROWTH * file->header_size + HEADER_SLACK};
    exr_result_t result = exr_start_read(&file->context, input->name, &settings);
    result = watch.fault ? watch.fault : result;
    watch.most_bytes = 0;
    return exr_file_check(file, result, diag) && describe_parts(file, diag);
}

void exr_file_close(struct exr_file *file)
{
    if (file->context)
        exr_finish(&file->context);
    free(file->parts);
    free(file->bytes);
}

const exr_attribute_t *exr_file_attribute(const struct exr_file *file, const char *name,
                                          exr_attribute_type_t type)
{
    const exr_attribute_t *attribute;
    for (int i = 0; i < file->part_count; i++)
        if (exr_get_attribute_by_name(file->context, i, name, &attribute) == EXR_ERR_SUCCESS &&
            attribute->type == type)
            return attribute;
    return NULL;
}
