#include "base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool memory_fail(struct diag *diag)
{
    if (!diag_failed(diag))
        diag->error_number = ENOMEM;
    return diag_fail(diag, "out of memory");
}

static void *checked(void *memory, struct diag *diag)
{
    if (!memory)
        memory_fail(diag);
    return memory;
}

static void *resized(void *array, size_t count, size_t size, struct diag *diag)
{
    size_t bytes;
    return checked(__builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(array, bytes),
                   diag);
}

void *memory_alloc(size_t count, size_t size, struct diag *diag)
{
    return resized(NULL, count ? count : 1, size, diag);
}

void *memory_zeroed(size_t count, size_t size, struct diag *diag)
{
    return checked(calloc(count ? count : 1, size), diag);
}

bool memory_reserve(void *array_address, size_t *capacity, size_t count, size_t size,
                    struct diag *diag)
{
    if (count <= *capacity)
        return true;
    size_t larger = count + *capacity + 8;
    void *array;
    memcpy(&array, array_address, sizeof array);
    array = resized(array, larger, size, diag);
    if (!array)
        return false;
    memcpy(array_address, &array, sizeof array);
    *capacity = larger;
    return true;
}

char *memory_printf(struct diag *diag, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text, diag);
}
