/* Output files that appear whole or not at all.
 *
 *     struct output output;
 *     bool ok = output_open(&output, path, diag) && write_it(output.stream, output.name, diag) &&
 *               output_commit(&output, 1, diag);
 *     output_free(&output);
 *
 * A file is written under a temporary name, and renamed over the old one, whose mode it takes.
 * A link is followed. Standard output ("-"), a pipe or a device is written through. */
#pragma once

#include <stdio.h>

#include "base/diag.h"

/* {0} may be freed. */
struct output {
    FILE *stream;
    const char *name; /* for messages: the path as given, or "standard output" */

    char *link_target; /* or NULL */
    struct temporary *temporary;
    char *buffer;
};

/* Makes missing folders. `path` must outlive the output. Free the output even if this fails. */
bool output_open(struct output *output, const char *path, struct diag *diag);

/* Ends the writing, and reports any write that failed. The old file still stands. */
bool output_close(struct output *output, struct diag *diag);

/* Closes those that are still open, and then puts all of them in place. */
bool output_commit(struct output *outputs, size_t count, struct diag *diag);

/* Discards what was not committed. */
void output_free(struct output *output);

/* What messages call an output: its path, or "standard output". */
const char *output_display_name(const char *path);

/* The file that writing to `path` would replace or create, after any links; to be freed. */
char *output_final_path(const char *path, struct diag *diag);
