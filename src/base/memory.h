/* Allocation that reports its own failure. Everything here is released with free(). */
#pragma once

#include "base/diag.h"
#include "base/os/pages.h"

/* Records that memory ran out, for allocations that a library made. Returns false. */
bool memory_fail(struct diag *diag);

void *memory_alloc(size_t count, size_t size, struct diag *diag);
void *memory_zeroed(size_t count, size_t size, struct diag *diag);

/* Makes room for `count` items in a growing array, given the address of its pointer. */
bool memory_reserve(void *array_address, size_t *capacity, size_t count, size_t size,
                    struct diag *diag);

PRINTF_LIKE(2, 3) char *memory_printf(struct diag *diag, const char *format, ...);
