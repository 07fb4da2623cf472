/* What the program says about itself, on standard output. */
#pragma once

#include "cli/options.h"

void help_print(enum command command);

/* For `celbake` with no arguments. */
void help_print_examples(void);

void help_print_version(void);
