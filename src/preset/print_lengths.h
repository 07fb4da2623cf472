/* Lengths on paper, such as "0.3mm" and "60lpi", which are pixels only once a resolution is known.
 */
#pragma once

#include "preset/preset.h"

/* Gives each such length its pixels. Fails, naming the input, if there is one and `dpi` is 0. */
bool print_lengths_resolve(struct settings *settings, double dpi, const char *input,
                           struct diag *diag);
