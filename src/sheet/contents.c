#include "sheet/contents.h"

#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"

static int line_of(const char *text, int at)
{
    int line = 1;
    for (int i = 0; i < at; i++)
        line += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    return line;
}

bool atlas_fail(const struct atlas *atlas, int at, const char *frame_name, struct diag *diag,
                const char *format, ...)
{
    char cause[DIAG_ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const char *file = file_display_name(atlas->path);
    int line = line_of(atlas->text, at);
    if (!frame_name)
        return diag_fail(diag, "%s: line %d: %s", file, line, cause);
    return diag_fail(diag, "%s: line %d: frame \"%.200s\": %s", file, line, frame_name, cause);
}

double atlas_parse_number(const char *text, size_t length)
{
    char *end;
    double value = strtod(text, &end);
    bool is_decimal = end != text && strspn(text, "0123456789+-.eE \t") >= (size_t)(end - text);
    return is_decimal && end <= text + length && end + strspn(end, " \t") >= text + length
               ? value
               : (double)NAN;
}

static bool has_room_for(const struct atlas *atlas, int count, const char *things,
                         struct diag *diag)
{
    return count < LIMIT_FRAMES || diag_fail(diag, "%s: more than the limit of %d %s",
                                             file_display_name(atlas->path), LIMIT_FRAMES, things);
}

static struct atlas_page *last_page(struct atlas *atlas)
{
    return &atlas->pages[atlas->page_count - 1];
}

struct atlas_page *atlas_add_page(struct atlas *atlas, struct span span, struct diag *diag)
{
    if (!has_room_for(atlas, atlas->page_count, "pages", diag) ||
        !memory_reserve(&atlas->pages, &atlas->page_capacity, atlas->page_count + 1,
                        sizeof *atlas->pages, diag))
        return NULL;
    atlas->pages[atlas->page_count++] =
        (struct atlas_page){.span = span, .first_entry = atlas->entry_count};
    return last_page(atlas);
}

static bool add_field(struct atlas *atlas, enum meaning meaning, struct span span, double value,
                      struct diag *diag)
{
    if (!memory_reserve(&atlas->fields, &atlas->field_capacity, atlas->field_count + 1,
                        sizeof *atlas->fields, diag))
        return false;
    atlas->fields[atlas->field_count++] =
        (struct field){span, meaning, atlas->entry_count, value, NULL};
    return true;
}

bool atlas_add_text(struct atlas *atlas, enum meaning meaning, struct span span, const char *text,
                    struct diag *diag)
{
    text = string_list_take(&atlas->texts, memory_printf(diag, "%s", text), diag);
    if (!text || !add_field(atlas, meaning, span, 0, diag))
        return false;
    atlas->fields[atlas->field_count - 1].text = text;
    if (meaning == FIELD_PAGE_IMAGE)
        last_page(atlas)->image = text;
    return true;
}

void atlas_keep_three_slice(struct atlas *atlas)
{
    struct field *end = atlas->fields + atlas->field_count;
    for (struct field *pair = end - 4; pair < end; pair += 2)
        if (pair[0].value == 0 && pair[1].value == 0)
            pair[0].meaning = pair[1].meaning = FIELD_LENGTH;
}

bool atlas_add_number(struct atlas *atlas, struct draft *draft, const char *key,
                      enum meaning meaning, struct span span, double value, struct diag *diag)
{
    const char *name = draft ? draft->name : NULL;
    if (isnan(value))
        return atlas_fail(atlas, span.start, name, diag, "%s is not a number", key);
    if (fabs(value) > LIMIT_IMAGE_SIDE)
        return atlas_fail(atlas, span.start, name, diag, "%s is %.10g, past the limit of %d pixels",
                          key, value, LIMIT_IMAGE_SIDE);
    if (is_of_rectangle(meaning) && (value < 0 || value != floor(value)))
        return atlas_fail(atlas, span.start, name, diag,
                          "%s is %.10g, but must be a whole number from 0", key, value);
    int pixels = (int)floor(value + 0.5);
    if (draft) {
        draft->has[meaning] = true;
        draft->value[meaning] = pixels;
    } else if (meaning == FIELD_PAGE_WIDTH) {
        last_page(atlas)->width = pixels;
    } else if (meaning == FIELD_PAGE_HEIGHT) {
        last_page(atlas)->height = pixels;
    }
    return add_field(atlas, meaning, span, value, diag);
}

static bool has_rectangle(const bool *has)
{
    return has[FIELD_X] && has[FIELD_Y] && (has[FIELD_WIDTH] || has[FIELD_LYING_WIDTH]) &&
           (has[FIELD_HEIGHT] || has[FIELD_LYING_HEIGHT]);
}

/* Aseprite's inner padding: the rectangle is larger than the art by as much on every side. Other
 * tools give other things as the art's size, and then the rectangle is what counts. */
static int ring_around(const struct draft *draft, int width, int height)
{
    int art_width = draft->value[FIELD_ART_WIDTH], art_height = draft->value[FIELD_ART_HEIGHT];
    int spare = width - art_width;
    bool is_ring = spare > 0 && spare % 2 == 0 && spare == height - art_height;
    return is_ring && art_width > 0 && art_height > 0 ? spare / 2 : 0;
}

static void place_art(struct entry *entry, const struct draft *draft, int width, int height)
{
    const int *value = draft->value;
    entry->full_width = width;
    entry->full_height = height;
    if (draft->ignores_trim)
        return;
    if (value[FIELD_FULL_WIDTH] > 0)
        entry->full_width = value[FIELD_FULL_WIDTH];
    if (value[FIELD_FULL_HEIGHT] > 0)
        entry->full_height = value[FIELD_FULL_HEIGHT];
    entry->left = value[FIELD_LEFT] - value[FIELD_MINUS_LEFT];
    entry->top = draft->has[FIELD_BOTTOM] ? entry->full_height - height - value[FIELD_BOTTOM]
                                          : value[FIELD_TOP] - value[FIELD_MINUS_TOP];
}

static struct entry entry_from(const struct draft *draft)
{
    const int *value = draft->value;
    bool turned = draft->turn & TURN_SWAPS;
    struct rect rect = {value[FIELD_X], value[FIELD_Y], value[FIELD_LYING_WIDTH],
                        value[FIELD_LYING_HEIGHT]};
    if (draft->has[FIELD_WIDTH]) {
        rect.width = value[turned ? FIELD_HEIGHT : FIELD_WIDTH];
        rect.height = value[turned ? FIELD_WIDTH : FIELD_HEIGHT];
    }
    int width = turned ? rect.height : rect.width, height = turned ? rect.width : rect.height;
    int ring = ring_around(draft, width, height);
    struct entry entry = {.at = draft->at, .rect = rect, .turn = draft->turn, .ring = ring};
    if (draft->milliseconds > 0 && draft->milliseconds < INT_MAX)
        entry.milliseconds = (int)lround(draft->milliseconds);
    place_art(&entry, draft, width - 2 * ring, height - 2 * ring);
    if (draft->flips_x) {
        entry.turn ^= turned ? TURN_MIRRORS_Y : TURN_MIRRORS_X;
        entry.left = entry.full_width - entry.left - width;
    }
    if (draft->flips_y) {
        entry.turn ^= turned ? TURN_MIRRORS_X : TURN_MIRRORS_Y;
        entry.top = entry.full_height - entry.top - height;
    }
    entry.landmarks = draft->landmarks;
    entry.flips_x = draft->flips_x;
    entry.flips_y = draft->flips_y;
    return entry;
}

struct entry *atlas_add_entry(struct atlas *atlas, const struct draft *draft,
                              const char *rectangle_keys, struct diag *diag)
{
    if (!has_rectangle(draft->has)) {
        atlas_fail(atlas, draft->at, draft->name, diag, "has no rectangle; it needs %s",
                   rectangle_keys);
        return NULL;
    }
    if (!has_room_for(atlas, atlas->entry_count, "frames", diag) ||
        !memory_reserve(&atlas->entries, &atlas->entry_capacity, atlas->entry_count + 1,
                        sizeof *atlas->entries, diag))
        return NULL;
    struct entry *entry = &atlas->entries[atlas->entry_count++];
    last_page(atlas)->entry_count++;
    *entry = entry_from(draft);
    entry->name = memory_printf(diag, "%s", draft->name);
    return entry->name ? entry : NULL;
}
