#include "base/os/service.h"

#include <errno.h>
#include <stdatomic.h>

#include "base/os/system.h"

bool service_listen(intptr_t *listener, int *port, struct diag *diag)
{
    intptr_t opened = system_listen(port);
    if (opened != -1) {
        *listener = opened;
        return true;
    }
    if (errno == EADDRINUSE)
        return diag_fail(
            diag, "port %d: is taken; give another with --port, or none for any free one", *port);
    return diag_fail_errno(diag, "127.0.0.1: cannot listen");
}

bool service_random_bytes(void *bytes, size_t count, struct diag *diag)
{
    return system_random_bytes(bytes, count) || diag_fail_errno(diag, "cannot get random bytes");
}

static atomic_bool should_stop;

static void note_stop(int number)
{
    (void)number;
    should_stop = true;
}

void service_catch_stop(void)
{
    system_catch_next_stop(note_stop);
}

bool service_should_stop(void)
{
    return should_stop;
}
