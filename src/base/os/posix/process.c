#include "base/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/os/pages.h"
#include "base/os/system.h"
#include "base/os/temporary.h"

/* A file that was opened as descriptor 1 or 2 would get our messages. Each closed one is taken up
 * the wrong way round, so that using it still fails. */
static void occupy_closed_descriptors(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

static void (*end_handler)(void);

static void on_abort(int number)
{
    (void)number;
    end_handler();
    temporary_remove_all();
}

void process_prepare(void (*on_end)(void))
{
    end_handler = on_end;
    atexit(on_end);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = SA_RESETHAND}, NULL);
    occupy_closed_descriptors();
    temporary_catch_signals();
    pages_keep_freed();
}

void process_allow_open_files(int count)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < (rlim_t)count) {
        /* macOS refuses the hard limit when that is "none". */
        limit.rlim_cur = limit.rlim_max == RLIM_INFINITY ? (rlim_t)count : limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

void system_catch_fatal_signals(void (*handler)(int number))
{
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGALRM,
                                SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, before;
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    signal(SIGXFSZ, SIG_IGN); /* the write fails instead, and that is reported */
}

void system_catch_next_stop(void (*handler)(int number))
{
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

void system_die_of(int number)
{
    signal(number, SIG_DFL);
    raise(number);
}
