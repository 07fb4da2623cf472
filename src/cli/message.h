/* Messages on standard error: one line each, whatever a file's name holds. */
#pragma once

#include <stdio.h>

#include "base/diag.h"

/* Leaves notes out from now on. */
void message_set_quiet(bool quiet);

/* Prints the notes, with `subject` in front unless it is NULL, and then the error, if any. */
void message_report(const struct diag *diag, const char *subject);

/* The same for a command's end: returns STATUS_FAILED if there is an error, else `status`. */
int message_finish(const struct diag *diag, const char *subject, int status);

/* Prints "celbake: " and a line that is neither a note nor an error. */
PRINTF_LIKE(1, 2) void message_print(const char *format, ...);

/* Writes `text` with its control characters as \xNN. */
void message_write_text(FILE *stream, const char *text);

/* Whether `stream` is a terminal that wants colour. */
bool message_uses_color(FILE *stream);
