/* A stream that writes to memory. */
#pragma once

#include <stdio.h>

#include "base/diag.h"

/* It must not move while it is open. */
struct buffer {
    FILE *stream;
    char *bytes; /* with a NUL after them, to be freed; NULL while there are none */
    size_t size, capacity;
};

bool buffer_open(struct buffer *buffer, struct diag *diag);

/* Fails, and leaves no bytes, if a write ran out of memory or `diag` has any error by now. */
bool buffer_close(struct buffer *buffer, struct diag *diag);
