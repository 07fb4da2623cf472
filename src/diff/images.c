#include <errno.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/os/buffer.h"
#include "codec/codec.h"
#include "diff/animations.h"
#include "diff/judge.h"

struct diff_run {
    const struct diff *diff;
    struct pair *pair;
    struct document expected, actual; /* `actual` stays empty if it has the same bytes */
    struct comparison comparison;
    struct layout layout;
    struct difference_map changes;
    struct diag misfit; /* why there are no frames after all */
};

/* A single pair's picture is written even if it shows no change, so that none is left from an
 * earlier run. */
static bool draws_always(const struct diff_run *diff_run)
{
    return diff_run->pair->picture_path && !diff_run->diff->of_folders;
}

static bool have_one_size(const struct pair *pair)
{
    return pair->expected.width == pair->actual.width &&
           pair->expected.height == pair->actual.height;
}

static bool open_images(struct diff_run *diff_run, struct diag *diag)
{
    struct diff_file *expected = &diff_run->pair->expected, *actual = &diff_run->pair->actual;
    if (!diff_file_open(expected, &diff_run->expected, diag))
        return false;
    if (!diff_files_have_same_bytes(expected, actual))
        return diff_file_open(actual, &diff_run->actual, diag);
    actual->width = expected->width;
    actual->height = expected->height;
    actual->frame_count = expected->frame_count;
    return true;
}

static struct row_source *picture_of(const struct document *document)
{
    return document->maps[MAP_ALBEDO].source;
}

static bool count_by_frame(struct diff_run *diff_run, struct diag *diag)
{
    diff_run->comparison.layout = &diff_run->layout;
    diff_run->comparison.frame_pixels =
        memory_zeroed((size_t)diff_run->layout.frame_count, sizeof(int), diag);
    return diff_run->comparison.frame_pixels != NULL;
}

static bool align_animations(struct diff_run *diff_run, struct diag *diag)
{
    return !picture_of(&diff_run->actual) ||
           (animations_make_grid(&diff_run->layout, diff_run->pair, diag) &&
            animation_put_on_grid(&diff_run->expected, &diff_run->layout, diag) &&
            animation_put_on_grid(&diff_run->actual, &diff_run->layout, diag) &&
            (!have_one_size(diff_run->pair) || count_by_frame(diff_run, diag)));
}

static bool find_frames(struct diff_run *diff_run, struct diag *diag)
{
    const struct pair *pair = diff_run->pair;
    const struct diff_request *request = diff_run->diff->request;
    bool must_fit = diff_frames_must_fit(diff_run->diff);
    if (pair_is_animated(pair))
        return align_animations(diff_run, diag);
    if (!have_one_size(pair) || !(pair->frames_from.atlas || request->choices.has_grid) ||
        !(picture_of(&diff_run->actual) || must_fit))
        return true;
    if (!input_layout(&diff_run->layout, &pair->frames_from, &request->grid, pair->actual.width,
                      pair->actual.height, must_fit ? diag : &diff_run->misfit))
        return diff_run->misfit.error_number == ENOMEM ? memory_fail(diag) : !must_fit;
    return count_by_frame(diff_run, diag);
}

/* A folder's images come in many sizes, and the mask is for those of its own. */
static bool choose_mask(struct diff_run *diff_run, struct diag *diag)
{
    const struct diff *diff = diff_run->diff;
    const struct diff_file *image = &diff_run->pair->actual;
    if (!diff->mask.pixels || !have_one_size(diff_run->pair))
        return true;
    if (diff->mask.width == image->width && diff->mask.height == image->height)
        diff_run->comparison.mask = &diff->mask;
    return diff_run->comparison.mask || diff->of_folders ||
           diag_fail(diag, "%s: is %dx%d, but %s is %dx%d; give a mask of that size",
                     file_display_name(diff->request->mask), diff->mask.width, diff->mask.height,
                     file_display_name(image->path), image->width, image->height);
}

/* Returns whether it changed in any way. A frame that only one side has is told by the counts. */
static bool judge_frame(const struct diff_run *diff_run, int index, struct changed_frame *change)
{
    const struct pair *pair = diff_run->pair;
    const struct frame *frame = &diff_run->layout.frames[index];
    int expected = animation_duration(&diff_run->expected, index);
    int actual = animation_duration(&diff_run->actual, index);
    int shared = min_int(pair->expected.frame_count, pair->actual.frame_count);
    bool is_retimed = shared > 1 && index < shared && expected != actual;
    *change = (struct changed_frame){
        .index = index,
        .pixels = diff_run->comparison.frame_pixels[index],
        .name = frame->name,
        .rect = frame->source,
        .expected_milliseconds = is_retimed ? expected : 0,
        .actual_milliseconds = is_retimed ? actual : 0,
    };
    return change->pixels || is_retimed;
}

static bool list_changed_frames(const struct diff_run *diff_run, struct diag *diag)
{
    struct pair *pair = diff_run->pair;
    size_t capacity = 0;
    for (int i = 0; diff_run->comparison.layout && i < diff_run->layout.frame_count; i++) {
        struct changed_frame change;
        if (!judge_frame(diff_run, i, &change))
            continue;
        if (!memory_reserve(&pair->frames, &capacity, (size_t)pair->frame_count + 1, sizeof change,
                            diag))
            return false;
        pair->frames[pair->frame_count++] = change;
        pair->retimed_count += frame_is_retimed(&change);
    }
    return true;
}

static enum verdict verdict_of(const struct pair *pair, const struct diff_request *request)
{
    if (!have_one_size(pair))
        return VERDICT_RESIZED;
    if (pair->expected.frame_count != pair->actual.frame_count || pair->retimed_count)
        return VERDICT_CHANGED;
    return pair->difference.pixels <= request->max_pixels ||
                   pair_changed_percent(pair) <= request->max_percent
               ? VERDICT_SAME
               : VERDICT_CHANGED;
}

static bool encode_picture(const struct diff_run *diff_run, struct diag *diag)
{
    struct encode_params params = {.format = IMAGE_PNG, .compression = COMPRESSION_FAST};
    struct buffer png;
    if (!buffer_open(&png, diag))
        return false;
    struct row_sink *sink = codec_create(png.stream, "the difference", &params, diag);
    if (sink)
        difference_map_draw(&diff_run->changes, sink, diff_run->comparison.threads, diag);
    sink_close(sink);
    if (!buffer_close(&png, diag))
        return false;
    diff_run->pair->picture = (struct diff_file){.width = diff_run->changes.width,
                                                 .height = diff_run->changes.height,
                                                 .bytes = png.bytes,
                                                 .size = png.size};
    return true;
}

static bool draw_picture(const struct diff_run *diff_run, struct diag *diag)
{
    struct pair *pair = diff_run->pair;
    if (!diff_run->comparison.changes || !(pair_differs(pair) || draws_always(diff_run)))
        return true;
    if (!encode_picture(diff_run, diag) ||
        (pair->picture_path && !diff_file_copy(&pair->picture, pair->picture_path, diag)))
        return false;
    pair->wrote_picture = pair->picture_path != NULL;
    if (!diff_run->diff->request->report) {
        free(pair->picture.bytes);
        pair->picture.bytes = NULL;
    }
    return true;
}

static bool judge_both(struct diff_run *diff_run, struct diag *diag)
{
    struct pair *pair = diff_run->pair;
    const struct diff_request *request = diff_run->diff->request;
    if (!open_images(diff_run, diag) || !find_frames(diff_run, diag) ||
        !choose_mask(diff_run, diag))
        return false;
    diff_run->comparison.expected = picture_of(&diff_run->expected);
    diff_run->comparison.actual = picture_of(&diff_run->actual);
    if (draws_always(diff_run) ||
        (diff_run->comparison.actual && (pair->picture_path || request->report)))
        diff_run->comparison.changes = &diff_run->changes;
    if (!compare_images(&diff_run->comparison, &pair->difference, diag) ||
        !list_changed_frames(diff_run, diag))
        return false;
    pair->verdict = verdict_of(pair, request);
    if (pair_differs(pair) && diag_failed(&diff_run->misfit))
        diag_note(diag, "its frames are not named: %s", diff_run->misfit.error);
    return draw_picture(diff_run, diag);
}

/* A new image is read to its end, so that a corrupt one is never accepted. */
static bool judge_extra(struct diff_run *diff_run, struct diag *diag)
{
    diff_run->pair->verdict = VERDICT_EXTRA;
    if (!diff_file_open(&diff_run->pair->actual, &diff_run->actual, diag))
        return false;
    diff_run->comparison.expected = picture_of(&diff_run->actual);
    return compare_images(&diff_run->comparison, &diff_run->pair->difference, diag);
}

/* An image that is gone is missing, whether or not it can be read. A report wants its size. */
static bool judge_missing(struct diff_run *diff_run)
{
    diff_run->pair->verdict = VERDICT_MISSING;
    if (diff_run->diff->request->report)
        diff_file_open(&diff_run->pair->expected, &diff_run->expected, &diff_run->misfit);
    return true;
}

static bool hold_if_needed(struct diff_file *file, const struct diff_request *request,
                           struct diag *diag)
{
    bool is_read_again = request->updates || request->report;
    return !diff_file_is_pipe(file) || !is_read_again || diff_file_hold(file, diag);
}

bool diff_judge_images(const struct diff *diff, struct pair *pair, int threads, struct diag *diag)
{
    struct diff_run diff_run = {
        .diff = diff,
        .pair = pair,
        .comparison = {.params = diff->request->params, .threads = threads},
    };
    if (!hold_if_needed(&pair->expected, diff->request, diag) ||
        !hold_if_needed(&pair->actual, diff->request, diag))
        return false;
    bool ok = !pair->expected.exists ? judge_extra(&diff_run, diag)
              : !pair->actual.exists ? judge_missing(&diff_run)
                                     : judge_both(&diff_run, diag);
    document_close(&diff_run.expected);
    document_close(&diff_run.actual);
    free(diff_run.comparison.frame_pixels);
    free(diff_run.layout.frames);
    free(diff_run.changes.values);
    return ok;
}
