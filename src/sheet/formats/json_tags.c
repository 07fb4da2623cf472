/* The slices and animations of a JSON atlas: Aseprite's "frameTags", which are runs of its frames,
 * or else PixiJS's "animations", which are lists of names. Engines pass over what is amiss in
 * these, and a bake does not depend on them, so nothing here is an error. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "sheet/formats/json.h"

const char *const json_direction_names[4] = {"forward", "reverse", "pingpong", "pingpong_reverse"};

/* Aseprite writes some numbers as strings. */
static int whole_number(const cJSON *value)
{
    const char *text = cJSON_GetStringValue(value);
    double number = text ? atlas_parse_number(text, strlen(text)) : cJSON_GetNumberValue(value);
    return number >= 0 && number <= LIMIT_FRAMES ? (int)number : -1;
}

static bool read_frame_tag(struct atlas *atlas, const cJSON *object, struct diag *diag)
{
    struct tag tag = {
        .name = cJSON_GetStringValue(json_member(object, "name")),
        .first = whole_number(json_member(object, "from")),
        .last = min_int(whole_number(json_member(object, "to")), atlas->entry_count - 1),
        .plays = max_int(whole_number(json_member(object, "repeat")), 0),
    };
    const char *direction = cJSON_GetStringValue(json_member(object, "direction"));
    for (size_t i = 0; direction && i < COUNT_OF(json_direction_names); i++)
        if (strcmp(direction, json_direction_names[i]) == 0)
            tag.direction = (enum tag_direction)i;
    bool is_valid = tag.name && tag.first >= 0 && tag.first <= tag.last;
    return !is_valid || timeline_add_tag(&atlas->stated, tag, diag);
}

struct named_entry {
    const char *name;
    int index;
    bool is_animated;
};

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const struct named_entry *)a)->name, ((const struct named_entry *)b)->name);
}

static int compare_indices(const void *a, const void *b)
{
    return ((const struct named_entry *)a)->index - ((const struct named_entry *)b)->index;
}

static bool list_entry(struct atlas *atlas, int index, struct diag *diag)
{
    return timeline_add_frame(&atlas->stated, (struct listed_frame){.index = index}, diag);
}

static bool read_animation(struct atlas *atlas, const cJSON *list, struct named_entry *sorted,
                           struct diag *diag)
{
    struct tag tag = {list->string, .first = atlas->stated.frame_count};
    for (const cJSON *item = cJSON_IsArray(list) ? list->child : NULL; item; item = item->next) {
        struct named_entry key = {.name = cJSON_GetStringValue(item)};
        struct named_entry *found =
            key.name ? bsearch(&key, sorted, atlas->entry_count, sizeof key, compare_names) : NULL;
        if (!found)
            continue;
        found->is_animated = true;
        if (!list_entry(atlas, found->index, diag))
            return false;
    }
    tag.last = atlas->stated.frame_count - 1;
    return tag.last < tag.first || timeline_add_tag(&atlas->stated, tag, diag);
}

/* Lists the frames of each animation in turn, which makes it a run, and then those of none. */
static bool read_animations(struct atlas *atlas, const cJSON *animations, struct diag *diag)
{
    struct named_entry *sorted = memory_alloc(atlas->entry_count, sizeof *sorted, diag);
    if (!sorted)
        return false;
    for (int i = 0; i < atlas->entry_count; i++)
        sorted[i] = (struct named_entry){atlas->entries[i].name, i, false};
    qsort(sorted, atlas->entry_count, sizeof *sorted, compare_names);
    bool ok = true;
    for (const cJSON *list = animations->child; ok && list; list = list->next)
        ok = read_animation(atlas, list, sorted, diag);
    qsort(sorted, atlas->entry_count, sizeof *sorted, compare_indices);
    for (int i = 0; ok && i < atlas->entry_count; i++)
        ok = sorted[i].is_animated || list_entry(atlas, i, diag);
    free(sorted);
    return ok;
}

static struct rect rect_of(const cJSON *object)
{
    static const char *const keys[] = {"x", "y", "w", "h"};
    int values[COUNT_OF(keys)] = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        double value = cJSON_GetNumberValue(json_member(object, keys[i]));
        values[i] = fabs(value) <= LIMIT_IMAGE_SIDE ? (int)lround(value) : 0;
    }
    return (struct rect){values[0], values[1], values[2], values[3]};
}

static bool read_slice(struct atlas *atlas, const cJSON *slice, struct diag *diag)
{
    const cJSON *keys = json_member(slice, "keys"), *object;
    cJSON_ArrayForEach (object, keys) {
        const cJSON *center = json_member(object, "center"), *pivot = json_member(object, "pivot");
        struct slice_key key = {
            .name = cJSON_GetStringValue(json_member(slice, "name")),
            .frame = whole_number(json_member(object, "frame")),
            .bounds = rect_of(json_member(object, "bounds")),
            .has_center = center != NULL,
            .has_pivot = pivot != NULL,
            .center = rect_of(center),
            .pivot_x = rect_of(pivot).x,
            .pivot_y = rect_of(pivot).y,
        };
        bool is_valid = key.name && key.frame >= 0 && key.frame < atlas->entry_count;
        if (is_valid && !timeline_add_slice(&atlas->stated, key, diag))
            return false;
    }
    return true;
}

bool json_read_tags(struct atlas *atlas, const cJSON *root, struct diag *diag)
{
    const cJSON *tags = json_member(json_member(root, "meta"), "frameTags"), *tag;
    cJSON_ArrayForEach (tag, tags)
        if (!read_frame_tag(atlas, tag, diag))
            return false;
    const cJSON *slices = json_member(json_member(root, "meta"), "slices"), *slice;
    cJSON_ArrayForEach (slice, slices)
        if (!read_slice(atlas, slice, diag))
            return false;
    const cJSON *animations = json_member(root, "animations");
    return atlas->stated.tag_count > 0 || !cJSON_IsObject(animations) ||
           read_animations(atlas, animations, diag);
}
