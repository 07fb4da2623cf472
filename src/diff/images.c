#include <errno.h>
#include <stdlib.h>

#include "base/os/buffer.h"
#include "base/memory.h"
#include "codec/codec.h"
#include "diff/judge.h"

struct trial {
    const struct diff *diff;
    struct pair *pair;
    struct comparison comparison;
    struct layout layout;
    struct marks marks;
    struct diag misfit; /* why there are no frames after all */
};

/* A single pair's picture is written even if it shows no change, so that none is left from an
 * earlier run. */
static bool draws_always(const struct trial *trial)
{
    return trial->pair->picture_path && !trial->diff->of_folders;
}

static bool have_one_size(const struct pair *pair)
{
    return pair->expected.width == pair->actual.width &&
           pair->expected.height == pair->actual.height;
}

static bool open_images(struct trial *trial, struct diag *diag)
{
    struct diff_file *expected = &trial->pair->expected, *actual = &trial->pair->actual;
    if (!(trial->comparison.expected = diff_file_open_image(expected, diag)))
        return false;
    if (!diff_files_have_same_bytes(expected, actual))
        return (trial->comparison.actual = diff_file_open_image(actual, diag)) != NULL;
    actual->width = expected->width;
    actual->height = expected->height;
    return true;
}

static bool find_frames(struct trial *trial, struct diag *diag)
{
    const struct pair *pair = trial->pair;
    const struct diff_request *request = trial->diff->request;
    bool must_fit = diff_frames_must_fit(trial->diff);
    if (!have_one_size(pair) || !(pair->frames_from.atlas || request->choices.has_grid) ||
        !(trial->comparison.actual || must_fit))
        return true;
    if (!input_layout(&trial->layout, &pair->frames_from, &request->grid, pair->actual.width,
                      pair->actual.height, must_fit ? diag : &trial->misfit))
        return trial->misfit.error_number == ENOMEM ? memory_fail(diag) : !must_fit;
    trial->comparison.layout = &trial->layout;
    trial->comparison.frame_pixels =
        memory_zeroed((size_t)trial->layout.frame_count, sizeof(int), diag);
    return trial->comparison.frame_pixels != NULL;
}

static bool list_changed_frames(const struct trial *trial, struct diag *diag)
{
    struct pair *pair = trial->pair;
    size_t capacity = 0;
    for (int i = 0; trial->comparison.layout && i < trial->layout.frame_count; i++) {
        const struct frame *frame = &trial->layout.frames[i];
        int pixels = trial->comparison.frame_pixels[i];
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

static bool encode_picture(const struct trial *trial, struct diag *diag)
{
    struct encode_params params = {.format = IMAGE_PNG, .compression = COMPRESSION_FAST};
    struct buffer png;
    if (!buffer_open(&png, diag))
        return false;
    struct row_sink *sink = codec_create(png.stream, "the difference", &params, diag);
    if (sink)
        marks_draw(&trial->marks, sink, trial->comparison.threads, diag);
    sink_close(sink);
    if (!buffer_close(&png, diag))
        return false;
    trial->pair->picture = (struct diff_file){.width = trial->marks.width,
                                              .height = trial->marks.height,
                                              .bytes = png.bytes,
                                              .size = png.size};
    return true;
}

static bool draw_picture(const struct trial *trial, struct diag *diag)
{
    struct pair *pair = trial->pair;
    if (!trial->comparison.marks || !(pair_differs(pair) || draws_always(trial)))
        return true;
    if (!encode_picture(trial, diag) ||
        (pair->picture_path && !diff_file_copy(&pair->picture, pair->picture_path, diag)))
        return false;
    pair->wrote_picture = pair->picture_path != NULL;
    if (!trial->diff->request->report) {
        free(pair->picture.bytes);
        pair->picture.bytes = NULL;
    }
    return true;
}

static bool judge_both(struct trial *trial, struct diag *diag)
{
    struct pair *pair = trial->pair;
    const struct diff_request *request = trial->diff->request;
    if (!open_images(trial, diag) || !find_frames(trial, diag))
        return false;
    if (draws_always(trial) ||
        (trial->comparison.actual && (pair->picture_path || request->report)))
        trial->comparison.marks = &trial->marks;
    if (!compare_images(&trial->comparison, &pair->difference, diag))
        return false;
    pair->verdict = verdict_of(pair, request);
    if (pair_differs(pair) && diag_failed(&trial->misfit))
        diag_note(diag, "its frames are not named: %s", trial->misfit.error);
    return list_changed_frames(trial, diag) && draw_picture(trial, diag);
}

/* A new image is read to its end, so that a corrupt one is never accepted. */
static bool judge_extra(struct trial *trial, struct diag *diag)
{
    trial->pair->verdict = VERDICT_EXTRA;
    trial->comparison.expected = diff_file_open_image(&trial->pair->actual, diag);
    return trial->comparison.expected &&
           compare_images(&trial->comparison, &trial->pair->difference, diag);
}

/* An image that is gone is missing, whether or not it can be read. A report wants its size. */
static bool judge_missing(struct trial *trial)
{
    trial->pair->verdict = VERDICT_MISSING;
    if (trial->diff->request->report)
        trial->comparison.expected = diff_file_open_image(&trial->pair->expected, &trial->misfit);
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
    struct trial trial = {
        .diff = diff,
        .pair = pair,
        .comparison = {.params = diff->request->params, .threads = threads},
    };
    if (!hold_if_needed(&pair->expected, diff->request, diag) ||
        !hold_if_needed(&pair->actual, diff->request, diag))
        return false;
    bool ok = !pair->expected.exists ? judge_extra(&trial, diag)
              : !pair->actual.exists ? judge_missing(&trial)
                                     : judge_both(&trial, diag);
    source_close(trial.comparison.expected);
    source_close(trial.comparison.actual);
    free(trial.comparison.frame_pixels);
    free(trial.layout.frames);
    free(trial.marks.values);
    return ok;
}
