/* The words of a command that bakes what a page shows. Each starts with a space. */
#pragma once

#include <stdio.h>

#include "cli/options.h"

/* Writes nothing if `value` is NULL. */
void command_write_option(FILE *stream, const char *flag, const char *value);

/* The inputs, with the options that say how to read them. */
void command_write_inputs(FILE *stream, const struct options *options);

/* Each -p and -s, and the options that stand for one. */
void command_write_look(FILE *stream, const struct options *options);
