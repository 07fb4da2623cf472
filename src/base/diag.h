/* Errors and warnings on their way up to the command line, which alone prints them.
 *
 * A function that can fail takes a diag last and returns false or NULL. A diag belongs to one
 * thread at a time, starts as {0}, and owns no memory, so it can report a lack of it. */
#pragma once

#include "base/common.h"

enum { DIAG_ERROR_BYTES = 2048, DIAG_NOTE_BYTES = 256, DIAG_MAX_NOTES = 8 };

struct diag {
    char error[DIAG_ERROR_BYTES]; /* "FILE: cause; what to do", or empty */
    int error_number;             /* the errno behind it, or 0 */
    char notes[DIAG_MAX_NOTES][DIAG_NOTE_BYTES];
    int note_count;
};

/* Records an error and returns false. The first one wins, so the cause survives the unwinding. */
PRINTF_LIKE(2, 3) bool diag_fail(struct diag *diag, const char *format, ...);

/* The same, followed by ": " and the text of errno. */
PRINTF_LIKE(2, 3) bool diag_fail_errno(struct diag *diag, const char *format, ...);

/* Records a warning, once. It names no file: whoever prints it puts the input's name in front. */
PRINTF_LIKE(2, 3) void diag_note(struct diag *diag, const char *format, ...);

/* Passes on what another thread recorded. */
void diag_merge(struct diag *diag, const struct diag *other);

bool diag_failed(const struct diag *diag);
