/* Reading a small file whole. */
#pragma once

#include "base/diag.h"

/* Returns the file's bytes with a NUL after them, to be freed. `path` may be a pipe, or "-" for
 * standard input. More than `limit` bytes are an error that names the limit for `kind`, such as
 * "a preset". */
char *file_read(const char *path, size_t limit, const char *kind, size_t *size, struct diag *diag);

/* The same for text: a UTF-8 byte-order mark is dropped; UTF-16 and NUL bytes are errors. */
char *file_read_text(const char *path, size_t limit, const char *kind, struct diag *diag);

/* Does that to what file_read() returned. */
bool file_make_text(char *bytes, size_t size, const char *name, const char *kind,
                    struct diag *diag);

/* Reads up to `size` - 1 bytes from the start of a file, and ends them with a NUL. Returns how many
 * there were; 0 also if it cannot be read. */
size_t file_read_start(const char *path, char *bytes, size_t size);

/* What messages call an input: its path, or "standard input". */
const char *file_display_name(const char *path);
