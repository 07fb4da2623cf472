#include "job/frames/clip.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "image/scale/layout.h"
#include "job/frames/guides.h"
#include "job/job.h"

struct cutting {
    const struct job_context *job_context;
    struct timeline listed;      /* the frames of the open image, or of all pages of its atlas */
    int first_frame;             /* where those start in the clip: a stream adds each image's */
    int first_index, next_index; /* a listed `index` in this range is a frame of the open page */
    atomic_int_least64_t pixel_count;
};

struct delivery delivery_of(const struct settings *settings)
{
    const struct look *look = &settings->look;
    return (struct delivery){settings->encode, .zoom = look->output.zoom,
                             .is_premultiplied = look->output.premultiply,
                             .is_pixel_art = !look->antialias};
}

void clip_free(struct clip *clip)
{
    reel_free(&clip->reel);
    if (clip->delivery)
        color_tags_free(&clip->delivery->tags);
    free(clip->delivery);
    clip->delivery = NULL;
}

/* Without a timeline, the frames of a grid are listed as they lie. */
static bool list_frames(struct timeline *listed, const struct job_step *step, struct diag *diag)
{
    const struct timeline *own = &step->sheet.timeline;
    timeline_free(listed);
    if (step->job->page_count > 1)
        return atlas_timeline(listed, step->opened->input->atlas, ALL_PAGES, diag);
    if (own->frame_count > 0)
        return timeline_append(listed, own, NULL, diag);
    for (int i = 0; i < step->sheet.layout.frame_count; i++)
        if (!timeline_add_frame(
                listed, (struct listed_frame){step->sheet.layout.frames[i], .index = i}, diag))
            return false;
    return true;
}

static bool start_frames(struct cutting *cutting, const struct job_step *step, struct diag *diag)
{
    struct reel *reel = &step->job->clip.reel;
    int first_slice = reel->timeline.slice_count;
    cutting->first_frame = reel->timeline.frame_count;
    cutting->next_index = 0;
    if (!list_frames(&cutting->listed, step, diag) ||
        !timeline_append(&reel->timeline, &cutting->listed, NULL, diag))
        return false;
    for (int i = first_slice; i < reel->timeline.slice_count; i++)
        reel->timeline.slices[i].bounds = rect_move(reel->timeline.slices[i].bounds,
                                                    step->sheet.layout.pad, step->sheet.layout.pad);
    int64_t count = (int64_t)reel->timeline.frame_count * cutting->job_context->steps;
    if (count > LIMIT_FRAMES)
        return diag_fail(diag, "%s: has more frames than the limit of 100,000",
                         file_display_name(step->job->name));
    if (!memory_reserve(&reel->bitmaps, &reel->bitmap_capacity, (size_t)count,
                        sizeof *reel->bitmaps, diag))
        return false;
    while (reel->bitmap_count < count)
        reel->bitmaps[reel->bitmap_count++] = (struct bitmap){0};
    return true;
}

/* The frame comes out upright and untrimmed, with its pad. */
static void copy_frame(struct bitmap *to, const struct bitmap *sheet, const struct frame *frame,
                       int pad)
{
    struct rect art = frame_art(frame);
    art.width += 2 * pad;
    art.height += 2 * pad;
    for (int y = 0; y < art.height; y++) {
        for (int x = 0, run = frame->turn == TURN_NONE ? art.width : 1; x < art.width; x += run) {
            struct rect at = rect_turn((struct rect){x, y, run, 1}, frame->turn, frame->target);
            memcpy(bitmap_at(to, art.x + x, art.y + y), bitmap_at(sheet, at.x, at.y),
                   (size_t)run * sizeof *to->pixels);
        }
    }
}

/* The frames of several pages are listed at the atlas's own scale. */
static void scale_like_page(struct listed_frame *listed, const struct sheet *sheet)
{
    struct timeline one = {.frames = listed, .frame_count = 1};
    if (sheet->baked.shrink > 1)
        timeline_shrink(&one, &sheet->baked, sheet->baked.shrink);
    timeline_zoom(&one, sheet->layout.zoom);
}

static struct landmarks baked_landmarks(struct landmarks own, const struct layout *layout,
                                        const struct bitmap *sheet)
{
    if (layout->has_guides && sheet->pixels)
        return guides_read(sheet);
    landmarks_pad(&own, layout->pad, layout->pad);
    return own;
}

/* Jobs whose frames go into one output share its limit. */
static bool count_pixels(struct cutting *cutting, int64_t more, const char *name, struct diag *diag)
{
    atomic_int_least64_t *shared = cutting->job_context->collected_pixels;
    int64_t before = atomic_fetch_add(shared ? shared : &cutting->pixel_count, more);
    return before + more <= LIMIT_IMAGE_PIXELS ||
           diag_fail(diag, "%s: the frames of one output are past the limit of 2^28 pixels",
                     file_display_name(name));
}

static bool cut_frame(struct cutting *cutting, const struct job_step *step,
                      const struct bitmap *sheet, int number, struct diag *diag)
{
    struct reel *reel = &step->job->clip.reel;
    struct listed_frame listed = cutting->listed.frames[number];
    bool is_empty = listed.index == NO_FRAME;
    listed.index -= is_empty ? 0 : cutting->first_index;
    if (is_empty ? step->page > 0
                 : listed.index < 0 || listed.index >= step->sheet.layout.frame_count)
        return true; /* it is on another page */
    if (step->job->page_count > 1)
        scale_like_page(&listed, &step->sheet);
    reel->timeline.frames[cutting->first_frame + number].landmarks =
        baked_landmarks(listed.landmarks, &step->sheet.layout, sheet);
    struct frame frame =
        timeline_frame_in(&(struct timeline){.frames = &listed}, 0, &step->sheet.layout);
    int pad = step->sheet.layout.pad, width = max_int(frame.full_width + 2 * pad, 1),
        height = max_int(frame.full_height + 2 * pad, 1);
    if (!count_pixels(cutting, (int64_t)width * height, step->job->name, diag))
        return false;
    if (!sheet->pixels)
        return true; /* in a dry run */
    struct bitmap *bitmap =
        &reel->bitmaps[(cutting->first_frame + number) * cutting->job_context->steps + step->step];
    if (!bitmap_allocate(bitmap, width, height, diag))
        return false;
    if (!is_empty)
        copy_frame(bitmap, sheet, &frame, pad);
    return true;
}

static bool bake_frames(void *context, struct job_step *step, struct diag *diag)
{
    struct cutting *cutting = context;
    struct clip *clip = &step->job->clip;
    if (step->step == 0 && step->page == 0 && !start_frames(cutting, step, diag))
        return false;
    if (step->step == 0) {
        cutting->first_index = cutting->next_index;
        cutting->next_index += step->sheet.layout.frame_count;
    }
    if (!clip->delivery && !(clip->delivery = memory_zeroed(1, sizeof *clip->delivery, diag)))
        return false;
    color_tags_free(&clip->delivery->tags);
    *clip->delivery = delivery_of(&step->style.settings);
    clip->delivery->palette = step->palette;
    struct bitmap sheet = {0};
    bool ok = color_tags_copy(&clip->delivery->tags, step->opened->tags, diag) &&
              (!job_bakes(step->job, cutting->job_context) ||
               sheet_bake_with_facts(&step->sheet, &sheet, &clip->delivery->facts, diag));
    for (int i = 0; ok && i < cutting->listed.frame_count; i++)
        ok = cut_frame(cutting, step, &sheet, i, diag);
    free(sheet.pixels);
    return ok;
}

bool clip_bake(struct job *job, const struct job_context *job_context, struct opened_input *opened,
               struct diag *diag)
{
    struct cutting cutting = {.job_context = job_context};
    bool ok = job_each_page(job, job_context, opened, true, bake_frames, &cutting, diag);
    timeline_free(&cutting.listed);
    return ok;
}
