/* Checking one value against its row of the table, and storing it. */
#include <math.h>
#include <string.h>

#include "base/path.h"
#include "preset/merge.h"
#include "preset/notation.h"

enum verdict { STORED, WRONG_FORM, OUT_OF_RANGE, NO_MEMORY };

static enum verdict in_range(double number, double min, double max)
{
    return number >= min && number <= max ? STORED : OUT_OF_RANGE;
}

/* A number too small to show becomes 0, so that dividing by any other stays finite. */
static float narrow(double number)
{
    return fabs(number) < 1e-9 ? 0 : (float)number;
}

static const char *text_of(const cJSON *value)
{
    return cJSON_IsString(value) ? value->valuestring : "";
}

static int word_index(const struct setting *setting, const cJSON *value)
{
    for (int i = 0; setting->words[i]; i++)
        if (strcmp(setting->words[i], text_of(value)) == 0)
            return i;
    return -1;
}

static enum verdict read_number(const cJSON *value, double min, double max, float *number)
{
    if (!cJSON_IsNumber(value))
        return WRONG_FORM;
    enum verdict verdict = in_range(value->valuedouble, min, max);
    if (verdict == STORED)
        *number = narrow(value->valuedouble);
    return verdict;
}

static enum verdict read_numbers(const cJSON *list, double min, double max, float *numbers,
                                 int count)
{
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count)
        return WRONG_FORM;
    enum verdict verdict = STORED;
    for (const cJSON *item = list->child; item && verdict == STORED; item = item->next)
        verdict = read_number(item, min, max, numbers++);
    return verdict;
}

static enum verdict read_integer(const struct setting *setting, const cJSON *value, int *integer)
{
    if (!cJSON_IsNumber(value) || value->valuedouble != floor(value->valuedouble))
        return WRONG_FORM;
    enum verdict verdict = in_range(value->valuedouble, setting->min, setting->max);
    if (verdict == STORED)
        *integer = (int)value->valuedouble;
    return verdict;
}

static enum verdict read_choice(const struct setting *setting, const cJSON *value, unsigned *choice)
{
    int index = word_index(setting, value);
    if (index < 0)
        return WRONG_FORM;
    *choice = (unsigned)index;
    return STORED;
}

static enum verdict read_color(const cJSON *value, struct color *color)
{
    if (notation_read_color(text_of(value), color))
        return STORED;
    float channels[3] = {0};
    enum verdict verdict = read_numbers(value, 0, 1, channels, 3);
    *color = (struct color){channels[0], channels[1], channels[2]};
    return verdict;
}

static enum verdict read_optional_color(const struct setting *setting, const cJSON *value,
                                        struct optional_color *color)
{
    int word = setting->words ? word_index(setting, value) : -1;
    *color = (struct optional_color){.is_set = word < 0, .word = max_int(word, 0)};
    return color->is_set ? read_color(value, &color->color) : STORED;
}

static enum verdict read_length(const struct setting *setting, const cJSON *value,
                                struct length *length)
{
    double percent, pixels, printed;
    *length = (struct length){0};
    if (notation_read_unit(text_of(value), "mm", &printed)) {
        length->millimetres = narrow(printed);
        return in_range(printed, setting->min < 0 ? -LIMIT_ON_PAPER : 0, LIMIT_ON_PAPER);
    }
    if (setting->is_pitch && notation_read_unit(text_of(value), "lpi", &printed)) {
        length->lines_per_inch = narrow(printed);
        return in_range(printed, 1, LIMIT_ON_PAPER);
    }
    if (!notation_read_share(text_of(value), &percent, &pixels))
        return read_number(value, setting->min, setting->max, &length->pixels);
    double least_percent = setting->min < 0 ? -LIMIT_SHARE_PERCENT : 0;
    if (in_range(percent, least_percent, LIMIT_SHARE_PERCENT) != STORED)
        return OUT_OF_RANGE;
    length->share = narrow(percent / 100);
    double least_pixels = length->share > 0 ? fmin(setting->min, 0) : setting->min;
    if (in_range(pixels, least_pixels, setting->max) != STORED)
        return OUT_OF_RANGE;
    length->pixels = narrow(pixels);
    return STORED;
}

static enum verdict read_auto_length(const struct setting *setting, const cJSON *value,
                                     struct auto_length *length)
{
    *length = (struct auto_length){.is_auto = word_index(setting, value) >= 0};
    return length->is_auto ? STORED : read_length(setting, value, &length->length);
}

static enum verdict read_interval(const struct setting *setting, const cJSON *value, float ends[2])
{
    enum verdict verdict = read_numbers(value, setting->min, setting->max, ends, 2);
    return verdict == STORED && ends[0] >= ends[1] ? WRONG_FORM : verdict;
}

static enum verdict read_extent(const struct setting *setting, const cJSON *value,
                                struct extent *extent)
{
    double across, down;
    if (!notation_read_extent(text_of(value), &across, &down))
        return WRONG_FORM;
    if (fmin(across, down) < setting->min || fmax(across, down) > setting->max)
        return OUT_OF_RANGE;
    *extent = (struct extent){(int)across, (int)down};
    return STORED;
}

/* A colour or an index is kept as text too, in one spelling. */
static enum verdict read_name(const cJSON *value, struct label *name)
{
    static const struct setting indices = {.max = 9999999};
    struct color color;
    int index = 0;
    *name = (struct label){0};
    if (cJSON_IsNumber(value)) {
        enum verdict verdict = read_integer(&indices, value, &index);
        snprintf(name->text, sizeof name->text, "%d", index);
        return verdict;
    }
    if (read_color(value, &color) == STORED)
        snprintf(name->text, sizeof name->text, "#%02lx%02lx%02lx", lrintf(color.r * 255),
                 lrintf(color.g * 255), lrintf(color.b * 255));
    else if (snprintf(name->text, sizeof name->text, "%s", text_of(value)) >=
             (int)sizeof name->text)
        return OUT_OF_RANGE;
    return *name->text ? STORED : WRONG_FORM;
}

/* Where a word would do as well, only a dot or a slash tells a file from a mistyped word. */
static enum verdict read_path(const struct reader *reader, const struct setting *setting,
                              const cJSON *value, char **path)
{
    const char *text = text_of(value);
    if (!*text || (setting->words && !strpbrk(text, "./")))
        return WRONG_FORM;
    *path = string_list_take(&reader->preset->texts,
                             path_beside(reader->neighbour, text, reader->diag), reader->diag);
    return *path ? STORED : NO_MEMORY;
}

static enum verdict read_pattern(const struct reader *reader, const struct setting *setting,
                                 const cJSON *value, struct pattern *pattern)
{
    int index = word_index(setting, value);
    *pattern = (struct pattern){.kind = index < 0 ? PATTERN_IMAGE : (enum pattern_kind)index};
    return index < 0 ? read_path(reader, setting, value, &pattern->path) : STORED;
}

static enum verdict read_color_list(const cJSON *list, struct palette *palette)
{
    for (const cJSON *item = list->child; item; item = item->next) {
        struct color color;
        enum verdict verdict =
            palette->count < LIMIT_PALETTE_COLORS ? read_color(item, &color) : OUT_OF_RANGE;
        if (verdict != STORED)
            return verdict;
        uint8_t *bytes = palette->colors[palette->count++];
        bytes[0] = (uint8_t)lrintf(color.r * 255);
        bytes[1] = (uint8_t)lrintf(color.g * 255);
        bytes[2] = (uint8_t)lrintf(color.b * 255);
    }
    return palette->count > 0 ? STORED : OUT_OF_RANGE;
}

static enum verdict read_palette(const struct reader *reader, const struct setting *setting,
                                 const cJSON *value, struct palette_choice *choice)
{
    *choice = (struct palette_choice){.origin = PALETTE_ALBEDO};
    if (word_index(setting, value) >= 0)
        return STORED;
    if (cJSON_IsNumber(value)) {
        choice->origin = PALETTE_CHOSEN;
        return read_integer(setting, value, &choice->count);
    }
    choice->origin = cJSON_IsArray(value) ? PALETTE_LIST : PALETTE_FILE;
    return cJSON_IsArray(value) ? read_color_list(value, &choice->list)
                                : read_path(reader, setting, value, &choice->path);
}

static enum verdict read_value(const struct reader *reader, const struct setting *setting,
                               const cJSON *value, void *field)
{
    switch (setting->type) {
    case SETTING_GROUP:
    case SETTING_LIST:
        break;
    case SETTING_FLAG:
        *(bool *)field = cJSON_IsTrue(value);
        return cJSON_IsBool(value) ? STORED : WRONG_FORM;
    case SETTING_NUMBER:
        return read_number(value, setting->min, setting->max, field);
    case SETTING_INTEGER:
        return read_integer(setting, value, field);
    case SETTING_CHOICE:
        return read_choice(setting, value, field);
    case SETTING_COLOR:
        return read_color(value, field);
    case SETTING_OPTIONAL_COLOR:
        return read_optional_color(setting, value, field);
    case SETTING_LENGTH:
        return read_length(setting, value, field);
    case SETTING_AUTO_LENGTH:
        return read_auto_length(setting, value, field);
    case SETTING_INTERVAL:
        return read_interval(setting, value, field);
    case SETTING_ANGLES:
        ((struct angles *)field)->is_set = true;
        return read_numbers(value, setting->min, setting->max, ((struct angles *)field)->degrees,
                            3);
    case SETTING_EXTENT:
        return read_extent(setting, value, field);
    case SETTING_NAME:
        return read_name(value, field);
    case SETTING_PATH:
        return read_path(reader, setting, value, field);
    case SETTING_PATTERN:
        return read_pattern(reader, setting, value, field);
    case SETTING_PALETTE:
        return read_palette(reader, setting, value, field);
    }
    return WRONG_FORM;
}

bool value_store(const struct reader *reader, const struct place *place, const cJSON *value)
{
    const struct setting *setting = place->setting;
    void *field = place_field(place);
    if (cJSON_IsNull(value) && !setting->initial) {
        memset(field, 0, setting->size);
        if (setting->type == SETTING_NUMBER)
            *(float *)field = NAN;
        return true;
    }
    enum verdict verdict = read_value(reader, setting, value, field);
    if (verdict == WRONG_FORM || verdict == OUT_OF_RANGE)
        refuse_value(reader, place, value,
                     verdict == WRONG_FORM ? "is not allowed" : "is outside the limits");
    return verdict == STORED;
}
