#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/os/system.h"

intptr_t system_listen(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)*port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    if (descriptor < 0)
        return -1;
    /* SO_REUSEADDR frees the port of a run that has just ended, and never one that is in use. */
    if (fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(descriptor, (struct sockaddr *)&address, size) == 0 &&
        listen(descriptor, SOMAXCONN) == 0 &&
        getsockname(descriptor, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return descriptor;
    }
    int cause = errno;
    close(descriptor);
    errno = cause;
    return -1;
}

bool system_random_bytes(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}
