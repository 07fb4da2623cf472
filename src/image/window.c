#include "image/window.h"

#include <stdlib.h>

#include "base/memory.h"

/* A window that has grown past this is holding rows, not sliding, and goes on in large steps. */
enum { SLIDING_BYTES = 16 << 20, SLAB_BYTES = 8 << 20 };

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

static bool add_spare_blocks(struct row_window *window)
{
    size_t stride = row_stride(window), block = stride * (size_t)window->block_rows;
    bool is_holding = stride * (size_t)(window->end - window->first) >= SLIDING_BYTES;
    int count = min_int(is_holding ? (int)(SLAB_BYTES / block) + 1 : 1,
                        divide_up(window->height - window->end, window->block_rows));
    uint8_t *slab = memory_for_pixels(CACHE_LINE + block * (size_t)count);
    if (!slab)
        return false;
    push(&window->slabs, slab);
    do
        push(&window->spare_blocks, slab + CACHE_LINE + block * (size_t)--count);
    while (count > 0);
    return true;
}

bool window_extend(struct row_window *window, int end, struct diag *diag)
{
    while (window->end < end) {
        if (!window->spare_blocks && !add_spare_blocks(window))
            return memory_fail(diag);
        uint8_t *block = pop(&window->spare_blocks);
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
    while (window->slabs)
        free(pop(&window->slabs));
    free(window->rows);
    *window = (struct row_window){0};
}
