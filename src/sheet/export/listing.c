#include "sheet/export/listing.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"

/* Tags may overlap and repeat, so a small file could ask for a vast list. */
enum { LIMIT_ANIMATION_STEPS = 10 * LIMIT_FRAMES };

static bool bounces(const struct tag *tag)
{
    return tag->last > tag->first &&
           (tag->direction == TAG_PING_PONG || tag->direction == TAG_PING_PONG_REVERSE);
}

/* As in Aseprite, each way of a ping-pong is one play, and a turning frame shows once. */
int64_t animation_length(const struct tag *tag)
{
    int64_t span = tag->last - tag->first;
    if (!bounces(tag))
        return (span + 1) * max_int(tag->plays, 1);
    return tag->plays ? span * tag->plays + 1 : 2 * span;
}

int animation_frame(const struct tag *tag, int step)
{
    int span = tag->last - tag->first;
    int along = bounces(tag) ? span - abs(step % (2 * span) - span) : step % (span + 1);
    bool starts_at_end = tag->direction == TAG_REVERSE || tag->direction == TAG_PING_PONG_REVERSE;
    return starts_at_end ? tag->last - along : tag->first + along;
}

double export_listing_milliseconds(const struct export_listing *listing, int frame)
{
    int stated = listing->timeline->frames[frame].milliseconds;
    return stated > 0 ? stated : 1000 / listing->options->fps;
}

static bool add_animation(struct export_listing *listing, struct tag tag, struct diag *diag)
{
    tag.name = name_set_claim(&listing->animation_names, tag.name ? tag.name : "", diag);
    listing->animations[listing->animation_count++] = tag;
    return tag.name != NULL;
}

static bool add_tags(struct export_listing *listing, struct diag *diag)
{
    const struct timeline *timeline = listing->timeline;
    int64_t steps = 0;
    for (int i = 0; i < timeline->tag_count; i++) {
        struct tag tag = timeline->tags[i];
        if ((steps += animation_length(&tag)) > LIMIT_ANIMATION_STEPS)
            return diag_fail(diag, "%s: its animations would list more than the limit of %d frames",
                             listing->options->path, LIMIT_ANIMATION_STEPS);
        memset(listing->is_still + tag.first, false, tag.last - tag.first + 1);
        if (!add_animation(listing, tag, diag))
            return false;
    }
    return true;
}

static bool is_loose(const struct export_listing *listing, int frame)
{
    const char *name = listing->timeline->frames[frame].frame.name;
    return listing->is_still[frame] && (!name || !name[strspn(name, "0123456789")]);
}

static bool add_untagged_runs(struct export_listing *listing, const char *name, struct diag *diag)
{
    for (int first = 0, end = 0; first < listing->timeline->frame_count; first = ++end) {
        while (end < listing->timeline->frame_count && is_loose(listing, end))
            listing->is_still[end++] = false;
        if (end > first &&
            !add_animation(listing, (struct tag){name, .first = first, .last = end - 1}, diag))
            return false;
    }
    return true;
}

static bool check_page_names(const struct export_listing *listing, struct diag *diag)
{
    for (int i = 0; i < listing->atlas->page_count; i++)
        if (!name_is_safe(listing->options->page_names[i], listing->atlas->format->forbidden))
            return diag_fail(diag,
                             "%s: its format cannot name a page \"%s\"; choose a plainer name",
                             listing->options->path, listing->options->page_names[i]);
    return true;
}

bool export_listing_make(struct export_listing *listing, const struct exported_atlas *atlas,
                         const struct export_options *options, struct diag *diag)
{
    const struct timeline *timeline = atlas->timeline;
    const struct export_format *format = atlas->format;
    *listing = (struct export_listing){
        .atlas = atlas,
        .timeline = timeline,
        .options = options,
        .animations = memory_alloc((size_t)timeline->tag_count + timeline->frame_count,
                                   sizeof *listing->animations, diag),
        .is_still = memory_alloc(timeline->frame_count, sizeof *listing->is_still, diag),
        .animation_names.forbidden = format->forbidden,
        .frame_names.forbidden = format->forbidden,
    };
    const char *file = path_name(options->path);
    char *stem = memory_printf(diag, "%.*s", (int)(path_extension(file) - file), file);
    bool ok = stem && listing->animations && listing->is_still;
    if (ok)
        memset(listing->is_still, true, timeline->frame_count);
    ok = ok && check_page_names(listing, diag) && add_tags(listing, diag) &&
         add_untagged_runs(listing, format->untagged ? format->untagged : stem, diag);
    free(stem);
    return ok;
}

void export_listing_free(struct export_listing *listing)
{
    name_set_free(&listing->frame_names);
    name_set_free(&listing->animation_names);
    free(listing->is_still);
    free(listing->animations);
}
