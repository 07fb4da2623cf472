#include "base/os/service.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

bool service_listen(intptr_t *listener, int *port, struct diag *diag)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    /* SO_REUSEADDR frees the port of a run that has just ended, and never one that is in use. */
    if (descriptor >= 0 && fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(descriptor, (struct sockaddr *)&address, size) == 0 &&
        listen(descriptor, SOMAXCONN) == 0 &&
        getsockname(descriptor, (struct sockaddr *)&address, &size) == 0) {
        *listener = descriptor;
        *port = ntohs(address.sin_port);
        return true;
    }
    if (errno == EADDRINUSE)
        diag_fail(diag, "port %d: is taken; give another with --port, or none for any free one",
                  *port);
    else
        diag_fail_errno(diag, "127.0.0.1: cannot listen");
    if (descriptor >= 0)
        close(descriptor);
    return false;
}

bool service_random_bytes(void *bytes, size_t count, struct diag *diag)
{
    return getentropy(bytes, count) == 0 || diag_fail_errno(diag, "cannot get random bytes");
}

static atomic_bool should_stop;

static void note_stop(int number)
{
    (void)number;
    should_stop = true;
}

void service_catch_stop(void)
{
    struct sigaction action = {.sa_handler = note_stop, .sa_flags = SA_RESTART | SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool service_should_stop(void)
{
    return should_stop;
}
