#include "base/os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/os/pages.h"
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
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}
