#include "preset/print_lengths.h"

#include <math.h>

#include "preset/table.h"

#define MILLIMETRES_AN_INCH 25.4

static struct length *length_in(const struct setting *setting, void *field)
{
    if (setting->type == SETTING_AUTO_LENGTH)
        return &((struct auto_length *)field)->length;
    return setting->type == SETTING_LENGTH ? field : NULL;
}

static double inches_of(struct length length)
{
    return (double)length.millimetres / MILLIMETRES_AN_INCH +
           (length.lines_per_inch > 0 ? 1 / (double)length.lines_per_inch : 0);
}

/* `base` is the settings, moved on by the entries before this one in a list. Returns whether any
 * length was on paper. */
static bool resolve(const struct setting *setting, char *base, double dpi)
{
    bool found = false;
    int entries = setting->type == SETTING_LIST ? *(int *)(base + setting->count_offset)
                                                : setting->type == SETTING_GROUP;
    for (int i = 0; i < entries; i++)
        for (const struct setting *member = setting->members; member->name; member++)
            found |= resolve(member, base + (size_t)i * setting->size, dpi);
    struct length *length = length_in(setting, base + setting->offset);
    if (!length || !length_is_printed(*length))
        return found;
    double pixels = (double)length->pixels + inches_of(*length) * dpi;
    length->pixels = (float)fmin(fmax(pixels, setting->min), setting->max);
    return true;
}

bool print_lengths_resolve(struct settings *settings, double dpi, const char *input,
                           struct diag *diag)
{
    return !resolve(&settings_root, (char *)settings, dpi) || dpi > 0 ||
           diag_fail(diag,
                     "%s: states no resolution, which a length in mm or lpi needs; set output.dpi",
                     input);
}
