#include "image/window.h"

#include <stdlib.h>

#include "base/memory.h"

static size_t row_stride(const struct row_window *window)
{
    size_t pixels = (size_t)window->width * (window->has_remainders ? 2 : 1);
    size_t bytes = pixels * pixel_bytes(window->format) + ROW_SLACK;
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

static void push(void **list, void *item)
{
    *(void **)item = *list;
    *list = item;
}

static void *pop(void **list)
{
    void **item = *list;
    *list = *item;
    return item;
}

static uint8_t *take_block(struct row_window *window)
{
    if (window->spare_blocks)
        return pop(&window->spare_blocks);
    return arena_take(window->shared_arena ? window->shared_arena : &window->own_arena,
                      row_stride(window) * (size_t)window->block_rows);
}

bool window_extend(struct row_window *window, int end, struct diag *diag)
{
    while (window->end < end) {
        uint8_t *block = take_block(window);
        if (!block)
            return memory_fail(diag);
        int count = min_int(window->block_rows, window->height - window->end);
        for (int i = 0; i < count; i++)
            window->rows[window->end++] = block + row_stride(window) * (size_t)i;
    }
    return true;
}

void window_drop(struct row_window *window, int first)
{
    while (!window->keeps_rows &&
           window->first + window->block_rows <= min_int(first, window->end)) {
        push(&window->spare_blocks, window->rows[window->first]);
        for (int i = 0; i < window->block_rows; i++)
            window->rows[window->first++] = NULL;
    }
}

void window_free(struct row_window *window)
{
    arena_free(&window->own_arena);
    free(window->rows);
    *window = (struct row_window){0};
}
