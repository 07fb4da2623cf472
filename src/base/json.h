/* Reading and writing JSON, around cJSON's traps. */
#pragma once

#include <cJSON.h>
#include <stdio.h>

#include "base/diag.h"

/* Parses all of `text`. An error names `name`, the line, the column and the cause. */
cJSON *json_parse(const char *text, const char *name, struct diag *diag);

/* Writes `text` as a JSON string, or null for NULL. */
void json_write_string(FILE *stream, const char *text);
