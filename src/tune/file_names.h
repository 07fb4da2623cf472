/* The places in a preset's JSON where it names a file. */
#pragma once

#include "base/json.h"

/* `name` is a string, and may be changed. */
typedef bool file_name_visitor(cJSON *name, void *context, struct diag *diag);

/* Visits what it extends, its ramps, patterns and palettes, and those of its rules, until the
 * visitor fails. The JSON need not be a sound preset. */
bool file_names_each(cJSON *preset, file_name_visitor *visit, void *context, struct diag *diag);
