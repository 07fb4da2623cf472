/* Numbers, lengths, colours and extents as text. What is written reads back to the same bits. */
#pragma once

#include "preset/preset.h"

/* Each reads all of `text`, and returns false if it has another form. */
bool notation_read_number(const char *text, double *number);
bool notation_read_share(const char *text, double *percent, double *pixels); /* "0.4%+0.8" */
bool notation_read_unit(const char *text, const char *unit, double *number); /* as in "0.3mm" */
bool notation_read_extent(const char *text, double *across, double *down);   /* "16x24" */
bool notation_read_color(const char *text, struct color *color);             /* "#rgb", "#rrggbb" */

struct color notation_color_of_bytes(const uint8_t bytes[3]);

/* Each writes a JSON value. */
void notation_write_number(FILE *stream, float number);
void notation_write_numbers(FILE *stream, const float *numbers, int count);
void notation_write_length(FILE *stream, struct length length);
void notation_write_color(FILE *stream, struct color color);
