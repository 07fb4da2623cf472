#include "image/window.h"

#include <stdlib.h>

#include "base/memory.h"

enum { CACHE_LINE = 64 };

static size_t row_stride(const struct row_window *window)
{
    size_t bytes = (size_t)window->width * pixel_bytes(window->format) + ROW_SLACK;
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

bool window_init(struct row_window *window, int width, int height, enum pixel_format format,
                 int block_rows, struct diag *diag)
{
    *window = (struct row_window){
        .width = width,
        .height = height,
        .format = format,
        .block_rows = min_int(block_rows, height),
        .rows = memory_zeroed((size_t)height, sizeof *window->rows, diag),
    };
    return window->rows != NULL;
}

static void *take_spare_block(struct row_window *window)
{
    void **block = window->spare_blocks;
    if (block)
        window->spare_blocks = *block;
    return block;
}

bool window_extend(struct row_window *window, int end, struct diag *diag)
{
    size_t stride = row_stride(window);
    while (window->end < end) {
        uint8_t *block = take_spare_block(window);
        if (!block)
            block = aligned_alloc(CACHE_LINE, stride * (size_t)window->block_rows);
        if (!block)
            return memory_fail(diag);
        int count = min_int(window->block_rows, window->height - window->end);
        for (int i = 0; i < count; i++)
            window->rows[window->end++] = block + stride * (size_t)i;
    }
    return true;
}

static void drop_first_block(struct row_window *window)
{
    void **block = (void **)window->rows[window->first];
    *block = window->spare_blocks;
    window->spare_blocks = block;
    int end = min_int(window->first + window->block_rows, window->end);
    while (window->first < end)
        window->rows[window->first++] = NULL;
}

void window_drop(struct row_window *window, int first)
{
    while (!window->keeps_rows && window->first + window->block_rows <= min_int(first, window->end))
        drop_first_block(window);
}

void window_free(struct row_window *window)
{
    while (window->first < window->end)
        drop_first_block(window);
    while (window->spare_blocks)
        free(take_spare_block(window));
    free(window->rows);
    *window = (struct row_window){0};
}
