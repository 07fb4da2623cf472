/* --set and --animate: a dotted key, and text for its value. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "preset/merge.h"

enum { MOST_COMPONENTS = 4 };

/* Follows the dots of `key`, and appends to a list where an index is its length. */
static bool locate(const struct reader *reader, const char *key, struct place *place)
{
    *place = place_root(&reader->preset->settings);
    for (const char *rest = key;; rest++) {
        char name[SETTING_KEY_BYTES];
        size_t length = strcspn(rest, ".");
        snprintf(name, sizeof name, "%.*s", (int)length, rest);
        rest += length;
        const struct setting *member = setting_member(place->setting, name);
        if (place_is_list(place) && length > 0 && strspn(name, "0123456789") == length) {
            if (!merge_enter_list(reader, place, key, name))
                return false;
        } else if (member && !place_is_list(place)) {
            *place = place_member(place, member);
        } else {
            return refuse_key(reader, place, name, rest);
        }
        if (!*rest)
            return true;
    }
}

/* Returns the text, to be freed, cut in two at its first `separator`; *second is what follows. */
static char *split(const char *text, const char *separator, const char *usage, const char **second,
                   struct diag *diag)
{
    const char *cut = strstr(text, separator);
    if (!cut || cut == text) {
        diag_fail(diag, "\"%.200s\": needs the form %s", text, usage);
        return NULL;
    }
    *second = cut + strlen(separator);
    return memory_printf(diag, "%.*s", (int)(cut - text), text);
}

bool merge_assignment(const struct reader *reader, const char *assignment)
{
    struct place place;
    const char *value;
    char *key = split(assignment, "=", "KEY=VALUE, as in outline.width=2", &value, reader->diag);
    bool ok = key && locate(reader, key, &place) && merge_text(reader, &place, value);
    free(key);
    return ok;
}

bool preset_set(struct preset *preset, const char *assignment, struct diag *diag)
{
    struct part part = {PART_ASSIGNMENT, NO_RULE, .text = (char *)assignment};
    return merge_assignment(&(struct reader){.preset = preset, .neighbour = "", .diag = diag},
                            assignment) &&
           preset_keep_part(preset, &part, diag);
}

static int point_at_length(struct length *length, float *parts[MOST_COMPONENTS])
{
    parts[0] = &length->share;
    parts[1] = &length->pixels;
    parts[2] = &length->millimetres;
    parts[3] = &length->lines_per_inch;
    return 4;
}

static int point_at_color(struct color *color, float *parts[MOST_COMPONENTS])
{
    parts[0] = &color->r;
    parts[1] = &color->g;
    parts[2] = &color->b;
    return 3;
}

/* Points at the floats that a value is made of, and counts them: none if it cannot be mixed. */
static int find_components(const struct place *place, float *parts[MOST_COMPONENTS])
{
    void *field = place_field(place);
    struct auto_length *length = field;
    struct optional_color *color = field;
    switch (place->setting->type) {
    case SETTING_NUMBER:
        parts[0] = field;
        return !isnan(*parts[0]);
    case SETTING_LENGTH:
        return point_at_length(field, parts);
    case SETTING_AUTO_LENGTH:
        return length->is_auto ? 0 : point_at_length(&length->length, parts);
    case SETTING_COLOR:
        return point_at_color(field, parts);
    case SETTING_OPTIONAL_COLOR:
        return color->is_set ? point_at_color(&color->color, parts) : 0;
    default:
        return 0;
    }
}

/* Stores one end of an animation, which checks it, and reads it back as numbers. */
static bool read_end(const struct reader *reader, const struct place *place, const char *text,
                     double numbers[MOST_COMPONENTS])
{
    if (!merge_text(reader, place, text))
        return false;
    if (place->setting->type == SETTING_INTEGER) {
        numbers[0] = *(int *)place_field(place);
        return true;
    }
    float *parts[MOST_COMPONENTS];
    int count = find_components(place, parts);
    for (int i = 0; i < count; i++)
        numbers[i] = (double)*parts[i];
    return count > 0 || refuse(reader, place->key,
                               "cannot be animated through %.60s; only numbers, lengths and "
                               "colours can",
                               text);
}

static bool store_between(const struct reader *reader, const struct place *place,
                          const char *from_text, const char *to_text, double progress)
{
    double from[MOST_COMPONENTS] = {0}, to[MOST_COMPONENTS] = {0}, mixed[MOST_COMPONENTS];
    if (!read_end(reader, place, from_text, from) || !read_end(reader, place, to_text, to))
        return false;
    for (int i = 0; i < MOST_COMPONENTS; i++)
        mixed[i] = from[i] * (1 - progress) + to[i] * progress;
    if (place->setting->type == SETTING_INTEGER)
        *(int *)place_field(place) = (int)lround(mixed[0]);
    float *parts[MOST_COMPONENTS];
    for (int i = find_components(place, parts) - 1; i >= 0; i--)
        *parts[i] = (float)mixed[i];
    return true;
}

bool preset_animate(struct preset *preset, const char *animation, int step, int steps,
                    struct diag *diag)
{
    static const char usage[] = "KEY=FROM..TO, as in lights.0.azimuth=0..360";
    struct reader reader = {.preset = preset, .neighbour = "", .diag = diag};
    struct place place;
    const char *ends, *to;
    char *key = split(animation, "=", usage, &ends, diag);
    char *from = key ? split(ends, "..", usage, &to, diag) : NULL;
    bool ok = from && locate(&reader, key, &place) &&
              store_between(&reader, &place, from, to, steps > 1 ? step / (steps - 1.0) : 0);
    free(from);
    free(key);
    return ok;
}
