#include "base/scratch.h"

#include <stdlib.h>
#include <string.h>

#include "base/kernel.h"
#include "base/memory.h"

#ifdef __SANITIZE_ADDRESS__
enum { CHUNK_BYTES = 0 }; /* a chunk for each array, so that overruns are seen */
#else
enum { CHUNK_BYTES = 1 << 20 };
#endif

struct scratch_chunk {
    struct scratch_chunk *below;
    size_t size;
};

/* They start at the next cache line, since not every system's memory starts at one. */
static uint8_t *bytes_of(struct scratch_chunk *chunk)
{
    return (uint8_t *)chunk + CACHE_LINE - (uintptr_t)chunk % CACHE_LINE;
}

void *scratch_take_to_keep(struct scratch *scratch, size_t count, size_t size)
{
    void *memory = memory_for_pixels(count * size);
    if (!memory)
        longjmp(scratch->out_of_memory, 1);
    return memory;
}

/* Spare chunks that are too small are freed on the way, so the list settles on what fits. */
static struct scratch_chunk *chunk_for(struct scratch *scratch, size_t size)
{
    while (scratch->spare) {
        struct scratch_chunk *chunk = scratch->spare;
        scratch->spare = chunk->below;
        if (CHUNK_BYTES > 0 && chunk->size >= size)
            return chunk;
        free(chunk);
    }
    size = size > CHUNK_BYTES ? size : CHUNK_BYTES;
    struct scratch_chunk *chunk = scratch_take_to_keep(scratch, 1, CACHE_LINE + size);
    chunk->size = size;
    return chunk;
}

void *scratch_take(struct scratch *scratch, size_t count, size_t size)
{
    size_t bytes = count * size;
    if (!scratch->top || scratch->used + bytes > scratch->top->size) {
        struct scratch_chunk *chunk = chunk_for(scratch, bytes);
        chunk->below = scratch->top;
        scratch->top = chunk;
        scratch->used = 0;
    }
    void *memory = bytes_of(scratch->top) + scratch->used;
    /* An odd number of lines, or planes of one size would all compete for the same cache sets. */
    scratch->used += ((bytes + CACHE_LINE - 1) / CACHE_LINE | 1) * CACHE_LINE;
    return memory;
}

void *scratch_take_zeroed(struct scratch *scratch, size_t count, size_t size)
{
    return memset(scratch_take(scratch, count, size), 0, count * size);
}

void *scratch_with_room(struct scratch *scratch, void *items, size_t count, size_t more,
                        size_t *capacity, size_t size)
{
    if (count + more <= *capacity)
        return items;
    *capacity = 2 * count + more + 1024;
    void *larger = scratch_take(scratch, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

KERNEL(static, fill, (float *values, int count, float value), (values, count, value))
{
    EACH (i, count)
        values[i] = value;
}

float *scratch_filled(struct scratch *scratch, int count, float value)
{
    float *values = scratch_floats(scratch, count);
    fill(values, count, value);
    return values;
}

struct scratch_mark scratch_mark(const struct scratch *scratch)
{
    return (struct scratch_mark){scratch->top, scratch->used};
}

void scratch_release(struct scratch *scratch, struct scratch_mark mark)
{
    while (scratch->top != mark.top) {
        struct scratch_chunk *chunk = scratch->top;
        scratch->top = chunk->below;
        chunk->below = scratch->spare;
        scratch->spare = chunk;
    }
    scratch->used = mark.used;
}

bool scratch_run(struct scratch *scratch, void (*work)(void *context, struct scratch *scratch),
                 void *context, struct diag *diag)
{
    if (setjmp(scratch->out_of_memory))
        return memory_fail(diag);
    work(context, scratch);
    scratch_release(scratch, (struct scratch_mark){0});
    return true;
}

void scratch_free(struct scratch *scratch)
{
    scratch_release(scratch, (struct scratch_mark){0});
    while (scratch->spare) {
        struct scratch_chunk *chunk = scratch->spare;
        scratch->spare = chunk->below;
        free(chunk);
    }
}
