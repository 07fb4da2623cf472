/* Starting other programs. */
#pragma once

#include "base/diag.h"

/* Becomes the program `name`: the one beside this one, or else on the PATH. `arguments` follow its
 * name, and end at NULL. Returns only if that fails. */
bool launch_companion(const char *name, char *const *arguments, struct diag *diag);

/* Shows a page in the user's browser, which outlives this process. */
bool launch_browser(const char *address);
