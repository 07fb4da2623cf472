#include "base/diag.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool diag_failed(const struct diag *diag)
{
    return diag->error[0] != '\0';
}

bool diag_fail(struct diag *diag, const char *format, ...)
{
    if (diag_failed(diag))
        return false;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(diag->error, sizeof diag->error, format, arguments);
    va_end(arguments);
    return false;
}

bool diag_fail_errno(struct diag *diag, const char *format, ...)
{
    if (diag_failed(diag))
        return false;
    diag->error_number = errno;
    char subject[DIAG_ERROR_BYTES - 128]; /* a long path must leave room for the cause */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(subject, sizeof subject, format, arguments);
    va_end(arguments);
    return diag_fail(diag, "%s: %s", subject, strerror(diag->error_number));
}

void diag_note(struct diag *diag, const char *format, ...)
{
    if (diag->note_count == DIAG_MAX_NOTES)
        return;
    char *note = diag->notes[diag->note_count];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, DIAG_NOTE_BYTES, format, arguments);
    va_end(arguments);
    for (int i = 0; i < diag->note_count; i++)
        if (strcmp(diag->notes[i], note) == 0)
            return;
    diag->note_count++;
}

void diag_merge(struct diag *diag, const struct diag *other)
{
    if (diag_failed(other) && !diag_failed(diag)) {
        diag_fail(diag, "%s", other->error);
        diag->error_number = other->error_number;
    }
    for (int i = 0; i < other->note_count; i++)
        diag_note(diag, "%s", other->notes[i]);
}
