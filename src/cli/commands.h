/* The commands. Each gets its parsed options, with as many operands as its row in the table of
 * commands allows, and returns the exit status. main() answers --help, and checks that standard
 * output was written. */
#pragma once

#include "cli/options.h"

enum { STATUS_DONE = 0, STATUS_DIFFERENT = 1, STATUS_FAILED = 2 };

int command_render(const struct options *options);
int command_diff(const struct options *options);
int command_presets(const struct options *options);
int command_import(const struct options *options);
int command_gallery(const struct options *options);
int command_tune(const struct options *options);
int command_schema(const struct options *options);
