#include "preset/notation.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* Reads an unsigned decimal and the spaces round it, where strtod alone would take "nan" and hex
 * too. Returns what follows, or NULL. */
static const char *scan_decimal(const char *text, double *number)
{
    char *end;
    text = skip_spaces(text);
    *number = 0;
    if (strspn(text, DIGITS ".") == 0)
        return NULL;
    *number = strtod(text, &end);
    bool is_decimal = end > text && strspn(text, DIGITS ".eE+-") >= (size_t)(end - text);
    return is_decimal && isfinite(*number) ? skip_spaces(end) : NULL;
}

static const char *scan_signed(const char *text, double *number)
{
    const char *end = scan_decimal(text + (*text == '-' || *text == '+'), number);
    *number = *text == '-' ? -*number : *number;
    return end;
}

bool notation_read_number(const char *text, double *number)
{
    const char *end = scan_signed(skip_spaces(text), number);
    return end && !*end;
}

bool notation_read_share(const char *text, double *percent, double *pixels)
{
    text = skip_spaces(text);
    const char *end = *text == '+' ? NULL : scan_signed(text, percent);
    if (!end || *end != '%')
        return false;
    end = skip_spaces(end + 1);
    *pixels = 0;
    return !*end || ((*end == '+' || *end == '-') && notation_read_number(end, pixels));
}

bool notation_read_unit(const char *text, const char *unit, double *number)
{
    text = skip_spaces(text);
    const char *end = *text == '+' ? NULL : scan_signed(text, number);
    return end && strncmp(end, unit, strlen(unit)) == 0 && !*skip_spaces(end + strlen(unit));
}

bool notation_read_extent(const char *text, double *across, double *down)
{
    size_t length = strspn(text, DIGITS);
    if (length == 0 || (text[length] != 'x' && text[length] != 'X'))
        return false;
    const char *second = text + length + 1;
    *across = (double)strtol(text, NULL, 10);
    *down = (double)strtol(second, NULL, 10);
    return *second && !second[strspn(second, DIGITS)];
}

struct color notation_color_of_bytes(const uint8_t bytes[3])
{
    return (struct color){bytes[0] / 255.0f, bytes[1] / 255.0f, bytes[2] / 255.0f};
}

bool notation_read_color(const char *text, struct color *color)
{
    size_t digits = *text == '#' ? strspn(text + 1, DIGITS "abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 6) || text[digits + 1])
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    uint8_t bytes[3];
    for (int i = 0; i < 3; i++)
        bytes[2 - i] = (uint8_t)(digits == 6 ? bits >> 8 * i : (bits >> 4 * i & 15) * 17);
    *color = notation_color_of_bytes(bytes);
    return true;
}

/* Writes number * scale in the fewest digits that give the number back. */
static void write_scaled(FILE *stream, float number, double scale)
{
    char text[32];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)number * scale);
        if ((float)(strtod(text, NULL) / scale) == number)
            break;
    }
    fputs(text, stream);
}

void notation_write_number(FILE *stream, float number)
{
    write_scaled(stream, number, 1);
}

void notation_write_numbers(FILE *stream, const float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        fputs(i == 0 ? "[" : ", ", stream);
        notation_write_number(stream, numbers[i]);
    }
    fputc(']', stream);
}

void notation_write_length(FILE *stream, struct length length)
{
    if (length_is_printed(length)) {
        bool is_pitch = length.lines_per_inch != 0;
        fputc('"', stream);
        notation_write_number(stream, is_pitch ? length.lines_per_inch : length.millimetres);
        fputs(is_pitch ? "lpi\"" : "mm\"", stream);
        return;
    }
    if (length.share == 0) {
        notation_write_number(stream, length.pixels);
        return;
    }
    fputc('"', stream);
    write_scaled(stream, length.share, 100);
    fputs(length.pixels > 0 ? "%+" : "%", stream);
    if (length.pixels != 0)
        notation_write_number(stream, length.pixels);
    fputc('"', stream);
}

void notation_write_color(FILE *stream, struct color color)
{
    char hex[sizeof "#rrggbb"];
    struct color rounded;
    snprintf(hex, sizeof hex, "#%02x%02x%02x", (uint8_t)lrintf(color.r * 255),
             (uint8_t)lrintf(color.g * 255), (uint8_t)lrintf(color.b * 255));
    if (notation_read_color(hex, &rounded) && rounded.r == color.r && rounded.g == color.g &&
        rounded.b == color.b)
        fprintf(stream, "\"%s\"", hex);
    else
        notation_write_numbers(stream, (const float[]){color.r, color.g, color.b}, 3);
}
