#include "image/timeline.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static bool keep_name(struct timeline *timeline, const char **name, struct diag *diag)
{
    if (!*name)
        return true;
    *name = string_list_take(&timeline->names, memory_printf(diag, "%s", *name), diag);
    return *name != NULL;
}

bool timeline_add_frame(struct timeline *timeline, struct listed_frame listed, struct diag *diag)
{
    if (!keep_name(timeline, &listed.frame.name, diag) ||
        !memory_reserve(&timeline->frames, &timeline->frame_capacity,
                        (size_t)timeline->frame_count + 1, sizeof listed, diag))
        return false;
    timeline->frames[timeline->frame_count++] = listed;
    return true;
}

bool timeline_add_tag(struct timeline *timeline, struct tag tag, struct diag *diag)
{
    if (!keep_name(timeline, &tag.name, diag) ||
        !memory_reserve(&timeline->tags, &timeline->tag_capacity, (size_t)timeline->tag_count + 1,
                        sizeof tag, diag))
        return false;
    timeline->tags[timeline->tag_count++] = tag;
    return true;
}

bool timeline_add_slice(struct timeline *timeline, struct slice_key key, struct diag *diag)
{
    const char *before =
        timeline->slice_count ? timeline->slices[timeline->slice_count - 1].name : NULL;
    if (before && strcmp(before, key.name) == 0)
        key.name = before;
    else if (!keep_name(timeline, &key.name, diag))
        return false;
    if (!memory_reserve(&timeline->slices, &timeline->slice_capacity,
                        (size_t)timeline->slice_count + 1, sizeof key, diag))
        return false;
    timeline->slices[timeline->slice_count++] = key;
    return true;
}

static const char *prefixed(struct timeline *timeline, const char *prefix, const char *name,
                            struct diag *diag)
{
    return prefix
               ? string_list_take(&timeline->names, memory_printf(diag, "%s%s", prefix, name), diag)
               : name;
}

bool timeline_append(struct timeline *timeline, const struct timeline *more, const char *prefix,
                     struct diag *diag)
{
    int first = timeline->frame_count;
    bool ok = true;
    timeline->plays = first == 0 ? more->plays : 0;
    for (int i = 0; ok && i < more->frame_count; i++)
        ok = timeline_add_frame(timeline, more->frames[i], diag);
    for (int i = 0; ok && i < more->tag_count; i++) {
        struct tag tag = more->tags[i];
        tag.first += first;
        tag.last += first;
        ok = (tag.name = prefixed(timeline, prefix, tag.name, diag)) &&
             timeline_add_tag(timeline, tag, diag);
    }
    for (int i = 0; ok && i < more->slice_count; i++) {
        struct slice_key key = more->slices[i];
        key.frame += first;
        ok = (key.name = prefixed(timeline, prefix, key.name, diag)) &&
             timeline_add_slice(timeline, key, diag);
    }
    return ok;
}

struct frame timeline_frame_in(const struct timeline *timeline, int number,
                               const struct layout *layout)
{
    const struct listed_frame *listed = &timeline->frames[number];
    if (listed->index == NO_FRAME)
        return listed->frame;
    struct frame own = listed->frame, drawn = layout->frames[listed->index];
    own.target = drawn.target;
    return rect_equal(own.source, drawn.source) ? own : drawn;
}

void timeline_free(struct timeline *timeline)
{
    free(timeline->frames);
    free(timeline->tags);
    free(timeline->slices);
    string_list_free(&timeline->names);
    *timeline = (struct timeline){0};
}
