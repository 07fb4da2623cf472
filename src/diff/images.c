#include <errno.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/os/buffer.h"
#include "codec/codec.h"
#include "diff/judge.h"

struct diff_run {
    const struct diff *diff;
    struct pair *pair;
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
    if (!(diff_run->comparison.expected = diff_file_open_image(expected, diag)))
        return false;
    if (!diff_files_have_same_bytes(expected, actual))
        return (diff_run->comparison.actual = diff_file_open_image(actual, diag)) != NULL;
    actual->width = expected->width;
    actual->height = expected->height;
    return true;
}

static bool find_frames(struct diff_run *diff_run, struct diag *diag)
{
    const struct pair *pair = diff_run->pair;
    const struct diff_request *request = diff_run->diff->request;
    bool must_fit = diff_frames_must_fit(diff_run->diff);
    if (!have_one_size(pair) || !(pair->frames_from.atlas || request->choices.has_grid) ||
        !(diff_run->comparison.actual || must_fit))
        return true;
    if (!input_layout(&diff_run->layout, &pair->frames_from, &request->grid, pair->actual.width,
                      pair->actual.height, must_fit ? diag : &diff_run->misfit))
        return diff_run->misfit.error_number == ENOMEM ? memory_fail(diag) : !must_fit;
    diff_run->comparison.layout = &diff_run->layout;
    diff_run->comparison.frame_pixels =
        memory_zeroed((size_t)diff_run->layout.frame_count, sizeof(int), diag);
    return diff_run->comparison.frame_pixels != NULL;
}

static bool list_changed_frames(const struct diff_run *diff_run, struct diag *diag)
{
    struct pair *pair = diff_run->pair;
    size_t capacity = 0;
    for (int i = 0; diff_run->comparison.layout && i < diff_run->layout.frame_count; i++) {
        const struct frame *frame = &diff_run->layout.frames[i];
        int pixels = diff_run->comparison.frame_pixels[i];
        if (!pixels)
            continue;
        if (!memory_reserve(&pair->frames, &capacity, (size_t)pair->frame_count + 1,
                            sizeof *pair->frames, diag))
            return false;
        pair->frames[pair->frame_count++] =
            (struct changed_frame){i, pixels, frame->name, frame->source};
    }
    return true;
}

static enum verdict verdict_of(const struct pair *pair, const struct diff_request *request)
{
    double pixels = pair->difference.pixels, area = pair->actual.width * pair->actual.height;
    if (!have_one_size(pair))
        return VERDICT_RESIZED;
    return pixels <= request->max_pixels || 100 * pixels / area <= request->max_percent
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
    if (!open_images(diff_run, diag) || !find_frames(diff_run, diag))
        return false;
    if (draws_always(diff_run) ||
        (diff_run->comparison.actual && (pair->picture_path || request->report)))
        diff_run->comparison.changes = &diff_run->changes;
    if (!compare_images(&diff_run->comparison, &pair->difference, diag))
        return false;
    pair->verdict = verdict_of(pair, request);
    if (pair_differs(pair) && diag_failed(&diff_run->misfit))
        diag_note(diag, "its frames are not named: %s", diff_run->misfit.error);
    return list_changed_frames(diff_run, diag) && draw_picture(diff_run, diag);
}

/* A new image is read to its end, so that a corrupt one is never accepted. */
static bool judge_extra(struct diff_run *diff_run, struct diag *diag)
{
    diff_run->pair->verdict = VERDICT_EXTRA;
    diff_run->comparison.expected = diff_file_open_image(&diff_run->pair->actual, diag);
    return diff_run->comparison.expected &&
           compare_images(&diff_run->comparison, &diff_run->pair->difference, diag);
}

/* An image that is gone is missing, whether or not it can be read. A report wants its size. */
static bool judge_missing(struct diff_run *diff_run)
{
    diff_run->pair->verdict = VERDICT_MISSING;
    if (diff_run->diff->request->report)
        diff_run->comparison.expected =
            diff_file_open_image(&diff_run->pair->expected, &diff_run->misfit);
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
    source_close(diff_run.comparison.expected);
    source_close(diff_run.comparison.actual);
    free(diff_run.comparison.frame_pixels);
    free(diff_run.layout.frames);
    free(diff_run.changes.values);
    return ok;
}
