#pragma once

#include <stdio.h>

#include "base/common.h"

bool stream_is_terminal(FILE *stream);

/* The width of the terminal behind a stream, or 0 if that is not known. */
int terminal_columns(FILE *stream);
