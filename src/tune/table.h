/* The settings table, from which the page makes its controls. */
#pragma once

#include <stdio.h>

/* Writes it as a Setting in page/look.js. */
void table_write_json(FILE *stream);
