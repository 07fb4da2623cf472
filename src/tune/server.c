#include "tune/server.h"

#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/buffer.h"
#include "base/os/service.h"

enum {
    MOST_BODY_BYTES = LIMIT_PRESET_BYTES,
    MOST_CONNECTIONS = 128,
    IDLE_SECONDS = 120,
    WAIT_MILLISECONDS = 100,
    STATUS_TOO_LARGE = 413, /* the library's names for these two vary with its version */
    STATUS_UNPROCESSABLE = 422,
};

static const char plain_text[] = "text/plain; charset=utf-8";

/* A request that has passed the guards, while its body arrives. */
struct upload {
    const struct route *route;
    char *bytes;
    size_t size, capacity;
};

const char *request_argument(const struct request *request, const char *name)
{
    const char *value =
        MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
    return value ? value : "";
}

static const char *header_of(struct MHD_Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* Takes over the response. NULL, from making it, closes the connection. */
static enum MHD_Result send_response(struct MHD_Connection *connection, unsigned status,
                                     const char *media_type, struct MHD_Response *response)
{
    const char *const headers[][2] = {
        {"Content-Type", media_type},          {"Cache-Control", "no-store"},
        {"Referrer-Policy", "same-origin"},    {"X-Frame-Options", "DENY"},
        {"X-Content-Type-Options", "nosniff"},
    };
    if (!response)
        return MHD_NO;
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(headers); i++)
        ok = MHD_add_response_header(response, headers[i][0], headers[i][1]) == MHD_YES;
    enum MHD_Result result = ok ? MHD_queue_response(connection, status, response) : MHD_NO;
    MHD_destroy_response(response);
    return result;
}

static enum MHD_Result refuse(struct MHD_Connection *connection, unsigned status, const char *why)
{
    return send_response(
        connection, status, plain_text,
        MHD_create_response_from_buffer(strlen(why), (void *)why, MHD_RESPMEM_MUST_COPY));
}

/* Another name may have been made to lead here, by a page that wants to count as ours. */
static bool is_from_own_page(const struct server *server, struct MHD_Connection *connection)
{
    static const char *const names[] = {"127.0.0.1", "localhost"};
    const char *host = header_of(connection, "Host"), *origin = header_of(connection, "Origin");
    for (size_t i = 0; host && i < COUNT_OF(names); i++) {
        char own[32];
        snprintf(own, sizeof own, "http://%s:%d", names[i], server->port);
        if (strcmp(host, own + strlen("http://")) == 0)
            return !origin || strcmp(origin, own) == 0;
    }
    return false;
}

/* It takes as long wherever the first wrong character is. */
static bool has_token(const struct server *server, const char *path)
{
    size_t length = strlen(server->root);
    int differences = 0;
    if (strlen(path) < length)
        return false;
    for (size_t i = 0; i < length; i++)
        differences |= path[i] ^ server->root[i];
    return differences == 0;
}

static enum MHD_Result admit(const struct server *server, struct MHD_Connection *connection,
                             const char *path, const char *method, void **state)
{
    const char *length = header_of(connection, "Content-Length");
    if (!is_from_own_page(server, connection) || !has_token(server, path))
        return refuse(connection, MHD_HTTP_FORBIDDEN, "Open the address that celbake printed.");
    const struct route *route = server->routes;
    while (route->path && strcmp(route->path, path + strlen(server->root)) != 0)
        route++;
    if (!route->path)
        return refuse(connection, MHD_HTTP_NOT_FOUND, "There is no such page.");
    if (strcmp(route->method, method) != 0)
        return refuse(connection, MHD_HTTP_METHOD_NOT_ALLOWED, "That takes another method.");
    if (length && strtoull(length, NULL, 10) > MOST_BODY_BYTES)
        return refuse(connection, STATUS_TOO_LARGE, "The preset is past the limit of 1 MB.");
    struct upload *upload = *state = calloc(1, sizeof *upload);
    if (upload)
        upload->route = route;
    return upload ? MHD_YES : MHD_NO;
}

/* The bytes always end in a NUL. A body in chunks shows its length only here. */
static bool add_to_body(struct upload *upload, const char *bytes, size_t count, struct diag *diag)
{
    if (count > MOST_BODY_BYTES - upload->size ||
        !memory_reserve(&upload->bytes, &upload->capacity, upload->size + count + 1, 1, diag))
        return false;
    memcpy(upload->bytes + upload->size, bytes, count);
    upload->size += count;
    upload->bytes[upload->size] = '\0';
    return true;
}

static enum MHD_Result answer(const struct server *server, struct MHD_Connection *connection,
                              struct upload *upload)
{
    struct diag diag = {0};
    struct buffer reply = {0};
    if (add_to_body(upload, "", 0, &diag) &&
        file_make_text(upload->bytes, upload->size, "the request", "a preset", &diag) &&
        buffer_open(&reply, &diag)) {
        struct request request = {connection, upload->bytes};
        upload->route->answer(server->context, &request, reply.stream, &diag);
        buffer_close(&reply, &diag);
    }
    if (diag_failed(&diag))
        return refuse(connection, STATUS_UNPROCESSABLE, diag.error);
    struct MHD_Response *response =
        MHD_create_response_from_buffer_with_free_callback(reply.size, reply.bytes, free);
    if (!response)
        free(reply.bytes);
    return send_response(connection, MHD_HTTP_OK, upload->route->media_type, response);
}

/* The library calls this once for the headers, once for each piece of the body, and once more. */
static enum MHD_Result on_request(void *server, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *bytes,
                                  size_t *count, void **state)
{
    (void)version;
    if (!*state)
        return admit(server, connection, path, method, state);
    if (*count == 0)
        return answer(server, connection, *state);
    bool ok = add_to_body(*state, bytes, *count, &(struct diag){0});
    *count = 0;
    return ok ? MHD_YES : MHD_NO;
}

static void on_request_end(void *server, struct MHD_Connection *connection, void **state,
                           enum MHD_RequestTerminationCode why)
{
    (void)server, (void)connection, (void)why;
    struct upload *upload = *state;
    if (upload)
        free(upload->bytes);
    free(upload);
    *state = NULL;
}

static bool make_root(struct server *server, struct diag *diag)
{
    uint8_t token[TOKEN_BYTES];
    if (!service_random_bytes(token, sizeof token, diag))
        return false;
    server->root[0] = '/';
    for (size_t i = 0; i < sizeof token; i++)
        snprintf(server->root + 1 + 2 * i, sizeof "00/", "%02x/", token[i]);
    return true;
}

bool server_start(struct server *server, struct diag *diag)
{
    intptr_t listener;
    if (!make_root(server, diag) || !service_listen(&listener, &server->port, diag))
        return false;
    server->daemon =
        MHD_start_daemon(MHD_USE_AUTO, 0, NULL, NULL, on_request, server, MHD_OPTION_LISTEN_SOCKET,
                         (MHD_socket)listener, MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon || diag_fail(diag, "port %d: cannot start the server", server->port);
}

bool server_serve(const struct server *server, struct diag *diag)
{
    return MHD_run_wait(server->daemon, WAIT_MILLISECONDS) == MHD_YES ||
           diag_fail(diag, "port %d: the server has failed", server->port);
}

void server_stop(struct server *server)
{
    if (server->daemon)
        MHD_stop_daemon(server->daemon);
    server->daemon = NULL;
}
