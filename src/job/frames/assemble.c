#include "job/frames/assemble.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "discover/name.h"
#include "sheet/sequences.h"

static int compare_jobs(const void *a, const void *b)
{
    return path_compare_naturally((*(struct job *const *)a)->name, (*(struct job *const *)b)->name);
}

/* Each listed frame's `index` becomes that of its first step's bitmap. */
static bool take_bitmaps(struct reel *reel, struct reel *from, int steps, const char *name,
                         struct diag *diag)
{
    if (reel->bitmap_count + from->bitmap_count > LIMIT_FRAMES)
        return diag_fail(diag, "%s: would have more frames than the limit of 100,000", name);
    if (!memory_reserve(&reel->bitmaps, &reel->bitmap_capacity,
                        (size_t)reel->bitmap_count + (size_t)from->bitmap_count,
                        sizeof *reel->bitmaps, diag))
        return false;
    for (int i = 0; i < from->timeline.frame_count; i++)
        from->timeline.frames[i].index = reel->bitmap_count + i * steps;
    for (int i = 0; i < from->bitmap_count; i++)
        reel->bitmaps[reel->bitmap_count++] = from->bitmaps[i];
    from->bitmap_count = 0;
    return true;
}

/* Among others, an input's frames and animations are told apart by its stem. */
static bool add_among_others(struct timeline *all, struct timeline *own, const char *stem,
                             struct diag *diag)
{
    bool has_names = own->frame_count == 0 || own->frames[0].frame.name;
    for (int i = 0; !has_names && i < own->frame_count; i++)
        if (!(own->frames[i].frame.name =
                  string_list_take(&own->names, memory_printf(diag, "%s_%d", stem, i), diag)))
            return false;
    if (has_names)
        return timeline_append(all, own, NULL, diag);
    struct tag whole = {stem, all->frame_count, all->frame_count + own->frame_count - 1,
                        .plays = own->plays};
    char *prefix = memory_printf(diag, "%s/", stem);
    bool ok = prefix && timeline_append(all, own, prefix, diag) &&
              (own->tag_count > 0 || timeline_add_tag(all, whole, diag));
    free(prefix);
    return ok;
}

/* Single pictures wait in `stills`, for their numbers to make animations of them. */
static bool add_job(struct timeline *all, struct timeline *stills, struct job *job, bool is_alone,
                    struct diag *diag)
{
    struct timeline *own = &job->clip.reel.timeline;
    struct name name = name_parse(job->name);
    bool is_still = own->frame_count == 1 && !own->frames[0].frame.name && own->tag_count == 0 &&
                    own->slice_count == 0;
    if (is_alone && (!is_still || path_is_dash(job->name)))
        return timeline_append(all, own, NULL, diag);
    if (is_still && own->frames[0].landmarks.borders.is_set)
        name.stem_length -= (int)strlen(".9"); /* its guides are gone */
    char *stem = memory_printf(diag, "%s%.*s", job->below, name.stem_length, name.text);
    if (stem && is_still)
        own->frames[0].frame.name = stem;
    bool ok = stem && (is_still ? timeline_append(stills, own, NULL, diag)
                                : add_among_others(all, own, stem, diag));
    free(stem);
    return ok;
}

static const struct tag *find_tag(const struct timeline *timeline, const char *wanted,
                                  const char *name, struct diag *diag)
{
    char known[DIAG_NOTE_BYTES] = "";
    for (int i = 0; i < timeline->tag_count; i++) {
        if (strcmp(timeline->tags[i].name, wanted) == 0)
            return &timeline->tags[i];
        size_t length = strlen(known);
        snprintf(known + length, sizeof known - length, "%s%s", i ? ", " : "",
                 timeline->tags[i].name);
    }
    if (timeline->tag_count == 0)
        diag_fail(diag, "%s: has no named animation; leave --tag out", name);
    else
        diag_fail(diag, "%s: has no animation \"%.100s\"; give --tag one of %s", name, wanted,
                  known);
    return NULL;
}

/* The key of each slice that holds at the tag's first frame moves there. */
static bool keep_slices(struct timeline *kept, const struct timeline *all, struct tag tag,
                        struct diag *diag)
{
    for (int i = 0; i < all->slice_count; i++) {
        struct slice_key key = all->slices[i];
        const struct slice_key *next = i + 1 < all->slice_count ? &all->slices[i + 1] : NULL;
        if (key.frame > tag.last || (next && strcmp(next->name, key.name) == 0 &&
                                     next->frame > key.frame && next->frame <= tag.first))
            continue;
        key.frame = max_int(key.frame - tag.first, 0);
        if (!timeline_add_slice(kept, key, diag))
            return false;
    }
    return true;
}

static bool keep_tag(struct timeline *timeline, const char *wanted, const char *name,
                     struct diag *diag)
{
    const struct tag *tag = find_tag(timeline, wanted, name, diag);
    if (!tag)
        return false;
    struct timeline kept = {.plays = tag->plays};
    bool ok =
        timeline_add_tag(
            &kept, (struct tag){tag->name, 0, tag->last - tag->first, tag->direction, tag->plays},
            diag) &&
        keep_slices(&kept, timeline, *tag, diag);
    for (int i = tag->first; ok && i <= tag->last; i++)
        ok = timeline_add_frame(&kept, timeline->frames[i], diag);
    timeline_free(timeline);
    *timeline = kept;
    return ok;
}

bool reel_assemble(struct reel *reel, struct job *jobs, size_t job_count,
                   const struct job_context *job_context, const char *name, struct diag *diag)
{
    struct timeline stills = {0};
    struct job **order = memory_alloc(job_count, sizeof(struct job *), diag);
    bool ok = order != NULL;
    for (size_t i = 0; ok && i < job_count; i++)
        order[i] = &jobs[i];
    if (ok)
        qsort(order, job_count, sizeof(struct job *), compare_jobs);
    for (size_t i = 0; ok && i < job_count; i++)
        ok = take_bitmaps(reel, &order[i]->clip.reel, job_context->steps, name, diag) &&
             add_job(&reel->timeline, &stills, order[i], job_count == 1, diag);
    ok = ok &&
         (stills.frame_count == 0 || (timeline_tag_sequences(&stills, diag) &&
                                      timeline_append(&reel->timeline, &stills, NULL, diag))) &&
         (!job_context->frames.tag ||
          keep_tag(&reel->timeline, job_context->frames.tag, name, diag));
    timeline_free(&stills);
    free(order);
    return ok && (reel->timeline.frame_count > 0 || diag_fail(diag, "%s: has no frames", name));
}

/* Frames that repeat from step to step lose their names, and make one animation. */
bool reel_list_steps(struct timeline *listed, const struct reel *reel, int step, int steps,
                     struct diag *diag)
{
    const struct timeline *own = &reel->timeline;
    if (step != ALL_STEPS || steps == 1) {
        if (!timeline_append(listed, own, NULL, diag))
            return false;
        for (int i = 0; i < listed->frame_count; i++)
            listed->frames[i].index += max_int(step, 0);
        return true;
    }
    for (int i = 0; i < steps * own->frame_count; i++) {
        struct listed_frame frame = own->frames[i % own->frame_count];
        frame.frame.name = NULL;
        frame.index += i / own->frame_count;
        if (!timeline_add_frame(listed, frame, diag))
            return false;
    }
    return true;
}
