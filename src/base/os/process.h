/* The state of the process as a whole. */
#pragma once

#include "base/common.h"

/* Call it first: before any file is opened, and any thread starts. `on_end` is called on exit() and
 * on abort(). */
void process_prepare(void (*on_end)(void));

/* Raises the limit on open files, if it is below `count` and may be raised. */
void process_allow_open_files(int count);
