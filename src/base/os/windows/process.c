#include "base/os/process.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <stdatomic.h>

#include "base/os/temporary.h"
#include "base/os/windows/console.h"
#include "base/os/windows/wide.h"

enum { MOST_STREAMS = 2048 };

static void (*end_handler)(void);

static void on_abort(int number)
{
    (void)number;
    end_handler();
    temporary_remove_all(); // NOLINT(bugprone-signal-handler): abort() calls this in its own thread
}

void process_prepare(void (*on_end)(void))
{
    end_handler = on_end;
    console_prepare();
    atexit(on_end);
    signal(SIGABRT, on_abort);
    for (int descriptor = 0; descriptor < 3; descriptor++)
        _setmode(descriptor, _O_BINARY);
    SetErrorMode(SEM_FAILCRITICALERRORS); /* an empty drive is an error, and no dialog */
    temporary_catch_signals();
}

void process_allow_open_files(int count)
{
    if (count > _getmaxstdio())
        _setmaxstdio(MOST_STREAMS);
}

typedef void signal_handler(int number);
static signal_handler *_Atomic fatal_handler, *_Atomic stop_handler;

/* Runs on a thread of its own. Once it returns from a closing window's event, the process is ended
 * wherever it is, so it waits for whichever thread cleans up. */
static BOOL WINAPI on_console_event(DWORD event)
{
    signal_handler *stop = event <= CTRL_BREAK_EVENT ? atomic_exchange(&stop_handler, NULL) : NULL;
    (stop ? stop : fatal_handler)(SIGINT);
    if (!stop)
        Sleep(INFINITE);
    return TRUE;
}

void system_catch_fatal_signals(void (*handler)(int number))
{
    fatal_handler = handler;
    SetConsoleCtrlHandler(on_console_event, TRUE);
}

void system_catch_next_stop(void (*handler)(int number))
{
    stop_handler = handler;
}

void system_die_of(int number)
{
    (void)number;
    console_restore();
    TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}
