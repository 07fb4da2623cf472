#include <winsock2.h>

#include "base/os/windows/wide.h"

#include <bcrypt.h>

intptr_t system_listen(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)*port)};
    struct sockaddr *any = (struct sockaddr *)&address;
    int size = sizeof address;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    SOCKET listener = WSAStartup(MAKEWORD(2, 2), &(WSADATA){0}) != 0
                          ? INVALID_SOCKET
                          : WSASocketW(AF_INET, SOCK_STREAM, 0, NULL, 0,
                                       WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    /* Without SO_EXCLUSIVEADDRUSE, another program could take the port while we have it. */
    if (listener != INVALID_SOCKET &&
        setsockopt(listener, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&(BOOL){TRUE},
                   sizeof(BOOL)) == 0 &&
        bind(listener, any, size) == 0 && listen(listener, SOMAXCONN) == 0 &&
        getsockname(listener, any, &size) == 0) {
        *port = ntohs(address.sin_port);
        return (intptr_t)listener;
    }
    int error = WSAGetLastError();
    closesocket(listener);
    errno = error == WSAEADDRINUSE || error == WSAEACCES ? EADDRINUSE : EIO;
    return -1;
}

bool system_random_bytes(void *bytes, size_t count)
{
    errno = EIO;
    return BCryptGenRandom(NULL, bytes, (ULONG)count, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
