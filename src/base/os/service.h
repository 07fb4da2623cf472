/* What a server for this machine alone needs of the system. */
#pragma once

#include "base/diag.h"

/* Listens on 127.0.0.1, at `*port` or, if that is 0, at a free one that it stores there. */
bool service_listen(intptr_t *listener, int *port, struct diag *diag);

/* Bytes that nobody can guess; at most 256. */
bool service_random_bytes(void *bytes, size_t count, struct diag *diag);

/* From now on the first Ctrl-C, or request to end, is only noted. A second one ends the process. */
void service_catch_stop(void);

bool service_should_stop(void);
