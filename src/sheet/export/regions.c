#include "sheet/export/regions.h"

#include <string.h>

#include "base/memory.h"
#include "sheet/sequences.h"

static const char *name_of(const struct export_listing *listing, int frame)
{
    return listing->timeline->frames[frame].frame.name;
}

static bool is_spelled(const struct export_listing *listing, const struct tag *tag)
{
    for (int frame = tag->first, before = -1; frame <= tag->last; frame++) {
        const char *name = name_of(listing, frame);
        struct numbered_name split = name_split_number(name ? name : "");
        if (!name || split.number <= before || (size_t)split.stem_length != strlen(tag->name) ||
            memcmp(name, tag->name, split.stem_length) != 0)
            return false;
        before = split.number;
    }
    return tag->direction == TAG_FORWARD;
}

/* An untagged run is an animation only so that its frames get names. */
static bool is_needed(const struct export_listing *listing, int animation)
{
    const struct tag *tag = &listing->animations[animation];
    bool is_named = true;
    for (int frame = tag->first; frame <= tag->last; frame++)
        is_named &= name_of(listing, frame) != NULL;
    return animation < listing->timeline->tag_count || !is_named;
}

struct region *regions_list(const struct export_listing *listing, int *count, struct diag *diag)
{
    int frame_count = listing->timeline->frame_count;
    size_t most = frame_count;
    for (int i = 0; i < listing->animation_count; i++)
        most += 2 * (listing->animations[i].last - listing->animations[i].first + 1);
    struct region *regions = memory_alloc(most, sizeof *regions, diag);
    if (!regions)
        return NULL;
    for (int frame = 0; frame < frame_count; frame++)
        regions[frame] = (struct region){.frame = frame, .name = name_of(listing, frame)};
    int end = frame_count;
    for (int i = 0; i < listing->animation_count; i++) {
        struct tag loop = listing->animations[i];
        loop.plays = 0; /* the game says how often */
        if (is_spelled(listing, &loop)) {
            for (struct region *own = &regions[loop.first]; own <= &regions[loop.last]; own++) {
                own->animation = loop.name;
                own->index = name_split_number(own->name).number;
            }
        } else if (is_needed(listing, i)) {
            for (int step = 0; step < animation_length(&loop); step++)
                regions[end++] =
                    (struct region){animation_frame(&loop, step), NULL, loop.name, step};
        }
    }
    *count = 0;
    for (int i = 0; i < end; i++)
        if (regions[i].name || regions[i].animation)
            regions[(*count)++] = regions[i];
    return regions;
}
