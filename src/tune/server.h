/* An HTTP server for one user's browser. It answers one request at a time, on the caller's thread.
 *
 * Any page that the browser shows can send it requests, and so can other users of the machine. So
 * every path starts with a random token, and Host and Origin must be the server's own. */
#pragma once

#include <stdio.h>

#include "base/diag.h"

struct request {
    struct MHD_Connection *connection;
    const char *body; /* text */
};

/* An argument of the query, or "" if it is not there. */
const char *request_argument(const struct request *request, const char *name);

struct route {
    const char *method, *path; /* what follows the token and its slash; NULL ends a list */
    const char *media_type;
    /* An error is sent in place of what was written. */
    bool (*answer)(void *context, const struct request *request, FILE *reply, struct diag *diag);
};

enum { TOKEN_BYTES = 16 };

/* Starts with its routes, their context and a port, which may be 0 for any. It must not move. */
struct server {
    const struct route *routes;
    void *context;
    int port;
    char root[2 * TOKEN_BYTES + sizeof "//"]; /* the token between slashes */
    struct MHD_Daemon *daemon;
};

bool server_start(struct server *server, struct diag *diag);

/* Answers what comes in, and returns after that or within a moment. */
bool server_serve(const struct server *server, struct diag *diag);

void server_stop(struct server *server);
