#include "preset/effect.h"

#include <stdlib.h>
#include <string.h>

#include "preset/merge.h"

/* Within a group or a list's entry, `keys` do nothing while `control` is one of `values`. The
 * first and the last are words between spaces; "*" is every other key, and "0" any kind of zero. */
static const struct dependency {
    const char *group, *keys, *control, *values;
} dependencies[] = {
    {"lights", " azimuth elevation ", "type", " point spot "},
    {"lights", " x y radius ", "type", " directional "},
    {"lights", " aim_x aim_y angle soft ", "type", " directional point "},
    {"rim", "*", "thickness", "0"},
    {"specular", " from soft color ", "strength", "0"},
    {"fresnel", " from soft color ", "strength", "0"},
    {"shadows", "*", "cast", "0"},
    {"fog", "*", "strength", "0"},
    {"glow", "*", "strength", "0"},
    {"outline", "*", "width", "0"},
    {"drop", "*", "opacity", "0"},
    {"lines", "*", "width", "0"},
    {"halftone", " angle jitter ", "pattern", " bayer noise "},
    {"halftone", " size ", "pattern", " noise "},
    {"paper", "*", "amount", "0"},
    {"palette", " dither ", "colors", "0"},
    {"normal", " bevel relief parts ", "missing", " flat error "},
};

static bool has_word(const char *words, const char *word)
{
    char spaced[SETTING_KEY_BYTES + 2];
    snprintf(spaced, sizeof spaced, " %s ", word);
    return strstr(words, spaced) != NULL;
}

static bool is_zero(const struct place *place)
{
    const char *bytes = place_field(place);
    size_t size = place->setting->type == SETTING_PALETTE ? sizeof(enum palette_origin)
                                                          : place->setting->size;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, size - 1) == 0;
}

/* The control's value, if that is one of those that leave the keys idle. */
static const char *idle_value(const struct dependency *dependency, const struct place *control)
{
    if (strcmp(dependency->values, "0") == 0)
        return !is_zero(control)                        ? NULL
               : control->setting->type == SETTING_FLAG ? "false"
               : control->setting->initial              ? "0"
                                                        : "unset";
    const char *word = control->setting->words[*(const unsigned *)place_field(control)];
    return word && has_word(dependency->values, word) ? word : NULL;
}

bool preset_key_is_idle(const struct preset *preset, const char *assignment,
                        char reason[IDLE_REASON_BYTES])
{
    char key[SETTING_KEY_BYTES], *name;
    snprintf(key, sizeof key, "%.*s", (int)strcspn(assignment, "="), assignment);
    if (!(name = strrchr(key, '.')))
        return false;
    char *index = strchr(key, '.');
    *index++ = '\0';
    *name++ = '\0';
    struct place root = place_root((struct settings *)&preset->settings);
    const struct setting *row = setting_member(root.setting, key);
    struct place group = place_member(&root, row);
    if (place_is_list(&group) && (index == name || strtol(index, NULL, 10) >= *place_count(&group)))
        return false;
    if (place_is_list(&group))
        group = place_entry(&group, (int)strtol(index, NULL, 10));
    for (size_t i = 0; i < COUNT_OF(dependencies); i++) {
        const struct dependency *dependency = &dependencies[i];
        if (strcmp(dependency->group, key) != 0 || strcmp(dependency->control, name) == 0 ||
            (*dependency->keys != '*' && !has_word(dependency->keys, name)))
            continue;
        struct place control = place_member(&group, setting_member(row, dependency->control));
        const char *value = idle_value(dependency, &control);
        if (value)
            return snprintf(reason, IDLE_REASON_BYTES, "%s is %s", control.key, value) > 0;
    }
    return false;
}
