/* A stream that writes to memory. */
#pragma once

#include <stdio.h>

#include "base/diag.h"

/* It must not move while it is open. Writers on other threads must check what fwrite() returns. */
struct buffer {
    FILE *stream;
    char *bytes; /* once it is closed: with a NUL after them, to be freed */
    size_t size;
};

bool buffer_open(struct buffer *buffer, struct diag *diag);

/* Fails, and leaves no bytes, if a write ran out of memory or `diag` has any error by now. */
bool buffer_close(struct buffer *buffer, struct diag *diag);
