#include "base/os/windows/console.h"

#include "base/os/terminal.h"
#include "base/os/windows/wide.h"

static struct {
    HANDLE handle; /* or NULL if there is no console to restore */
    DWORD mode;
    UINT code_page;
} lent;

static void flush_and_restore(void)
{
    fflush(stdout);
    fflush(stderr);
    console_restore();
}

void console_prepare(void)
{
    HANDLE handle = wide_handle(fileno(stream_is_terminal(stderr) ? stderr : stdout));
    if (!GetConsoleMode(handle, &lent.mode))
        return;
    lent.handle = handle;
    lent.code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    if (!SetConsoleMode(handle, lent.mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING))
        _putenv("TERM=dumb");
    /* Unbuffered, as it would be, a character would reach the console a byte at a time. */
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ * 64);
    atexit(flush_and_restore);
}

void console_restore(void)
{
    if (!lent.handle)
        return;
    SetConsoleMode(lent.handle, lent.mode);
    SetConsoleOutputCP(lent.code_page);
}

/* isatty() would say so of NUL too. */
bool stream_is_terminal(FILE *stream)
{
    return GetConsoleMode(wide_handle(fileno(stream)), &(DWORD){0});
}

int terminal_columns(FILE *stream)
{
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleScreenBufferInfo(wide_handle(fileno(stream)), &screen))
        return 0;
    return screen.srWindow.Right - screen.srWindow.Left + 1;
}
