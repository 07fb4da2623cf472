/* Shell completions, made from the tables of commands, options and settings. */
#pragma once

#include "base/diag.h"

/* Prints the script for "bash", "zsh" or "fish". */
bool completions_print(const char *shell, struct diag *diag);
