/* File names may hold any bytes, and JSON and pages may not. */
#pragma once

/* The length of the well-formed UTF-8 character at `c`, or 0. */
int utf8_length(const unsigned char *c);
