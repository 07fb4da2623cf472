/* A worker's memory for the tile in hand: a stack, so that it stays in the cache.
 *
 * Stages own nothing else, and so they need no checks: when memory runs out, scratch_take() jumps
 * back to scratch_run(). */
#pragma once

#include <setjmp.h>

#include "base/diag.h"

/* Starts as {0}. */
struct scratch {
    struct scratch_chunk *top, *spare;
    size_t used; /* of the top chunk */
    jmp_buf out_of_memory;
};

struct scratch_mark {
    struct scratch_chunk *top;
    size_t used;
};

/* The one way in: runs work(context, scratch), and gives back all that it took. Fails if memory
 * ran out. */
bool scratch_run(struct scratch *scratch, void (*work)(void *context, struct scratch *scratch),
                 void *context, struct diag *diag);

/* Not cleared, and aligned for any vector. */
void *scratch_take(struct scratch *scratch, size_t count, size_t size);
void *scratch_take_zeroed(struct scratch *scratch, size_t count, size_t size);

/* For a list of `count` items that grows, and may be NULL at first: it, or a larger copy, with room
 * for `more`. */
void *scratch_with_room(struct scratch *scratch, void *items, size_t count, size_t more,
                        size_t *capacity, size_t size);

/* Memory for the caller to free(), from outside the stack, with the same way out. */
void *scratch_take_to_keep(struct scratch *scratch, size_t count, size_t size);

struct scratch_mark scratch_mark(const struct scratch *scratch);

/* Gives back all that was taken since the mark. */
void scratch_release(struct scratch *scratch, struct scratch_mark mark);

void scratch_free(struct scratch *scratch);

static inline float *scratch_floats(struct scratch *scratch, int count)
{
    return scratch_take(scratch, (size_t)count, sizeof(float));
}

float *scratch_filled(struct scratch *scratch, int count, float value);
