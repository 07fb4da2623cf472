#include "cli/message.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/terminal.h"
#include "base/utf8.h"
#include "cli/commands.h"

static bool notes_are_off;

void message_set_quiet(bool quiet)
{
    notes_are_off = quiet;
}

bool message_uses_color(FILE *stream)
{
    const char *no_color = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           stream_is_terminal(stream);
}

void message_write_text(FILE *stream, const char *text)
{
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        /* A terminal obeys the C1 controls too, in UTF-8 or as bare bytes. */
        int length = utf8_length(at);
        bool is_control = length == 0 || iscntrl(*at) || (at[0] == 0xC2 && at[1] < 0xA0);
        for (const unsigned char *end = at + max_int(length, 1); at < end; at++)
            if (is_control)
                fprintf(stream, "\\x%02x", *at);
            else
                putc(*at, stream);
    }
}

static void print_line(const char *color, const char *subject, const char *text)
{
    if (message_uses_color(stderr))
        fprintf(stderr, "\033[%smcelbake:\033[0m ", color);
    else
        fputs("celbake: ", stderr);
    if (subject) {
        message_write_text(stderr, subject);
        fputs(": ", stderr);
    }
    message_write_text(stderr, text);
    putc('\n', stderr);
    fflush(stderr); /* Windows buffers by the block, or not at all */
}

void message_report(const struct diag *diag, const char *subject)
{
    for (int i = 0; i < diag->note_count && !notes_are_off; i++)
        print_line("33", subject, diag->notes[i]);
    if (!diag_failed(diag))
        return;
    bool names_no_file = !strstr(diag->error, ": "); /* as "out of memory" */
    print_line("1;31", names_no_file ? subject : NULL, diag->error);
}

int message_finish(const struct diag *diag, const char *subject, int status)
{
    message_report(diag, subject);
    return diag_failed(diag) ? STATUS_FAILED : status;
}

void message_print(const char *format, ...)
{
    char text[DIAG_ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_line("1", NULL, text);
}
