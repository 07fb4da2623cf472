#include "cli/report/findings.h"

#include "base/file.h"
#include "base/json.h"
#include "cli/message.h"
#include "diff/animations.h"

enum { MOST_FRAMES_LISTED = 10 };

static const char *const action_names[] = {
    [ACTION_UPDATED] = "updated", [ACTION_ADDED] = "added", [ACTION_DELETED] = "deleted"};

const char *diff_verdict_name(enum verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_SAME] = "same",       [VERDICT_CHANGED] = "changed", [VERDICT_RESIZED] = "resized",
        [VERDICT_MISSING] = "missing", [VERDICT_EXTRA] = "extra",     [VERDICT_ERROR] = "error",
        [VERDICT_IGNORED] = "ignored",
    };
    return names[verdict];
}

static const char *error_of(const struct pair *pair)
{
    if (pair->verdict != VERDICT_ERROR)
        return NULL;
    return pair->trouble ? pair->trouble->error : "out of memory";
}

/* In an animation the box would be one on a sheet that the user has never seen. */
static void describe_pixels(const struct pair *pair, char buffer[FINDING_BYTES])
{
    const struct difference *found = &pair->difference;
    double percent = pair_changed_percent(pair);
    int length =
        snprintf(buffer, FINDING_BYTES, "%d %s (%s%.2f%%), by up to %.4g", found->pixels,
                 found->pixels == 1 ? "pixel differs" : "pixels differ",
                 percent < 0.01 ? "under " : "", percent < 0.01 ? 0.01 : percent, found->largest);
    if (!pair_is_animated(pair))
        snprintf(buffer + length, FINDING_BYTES - (size_t)length, ", within %dx%d at %d,%d",
                 found->box.width, found->box.height, found->box.x, found->box.y);
}

const char *diff_finding(const struct pair *pair, char buffer[FINDING_BYTES])
{
    const struct diff_file *expected = &pair->expected, *actual = &pair->actual;
    if (pair->verdict == VERDICT_ERROR)
        return error_of(pair);
    if (pair->verdict == VERDICT_MISSING)
        snprintf(buffer, FINDING_BYTES, "missing: there is no %s", actual->path);
    else if (pair->verdict == VERDICT_EXTRA)
        snprintf(buffer, FINDING_BYTES, "extra: there is no %s", expected->path);
    else if (pair->verdict == VERDICT_RESIZED)
        snprintf(buffer, FINDING_BYTES, "the size is %dx%d, and %dx%d was expected", actual->width,
                 actual->height, expected->width, expected->height);
    else if (pair->is_atlas)
        snprintf(buffer, FINDING_BYTES, "the atlas differs, first on line %d", pair->line);
    else if (actual->frame_count != expected->frame_count)
        snprintf(buffer, FINDING_BYTES, "the number of frames is %d, and %d was expected",
                 actual->frame_count, expected->frame_count);
    else if (pair->retimed_count && !pair->difference.pixels)
        snprintf(buffer, FINDING_BYTES, "%d %s another duration", pair->retimed_count,
                 pair->retimed_count == 1 ? "frame has" : "frames have");
    else
        describe_pixels(pair, buffer);
    return buffer;
}

const char *diff_frame_finding(const struct changed_frame *frame, char buffer[FINDING_BYTES])
{
    int length = 0;
    if (frame->pixels)
        length = snprintf(buffer, FINDING_BYTES, "%d pixel%s", frame->pixels,
                          frame->pixels == 1 ? "" : "s");
    if (frame_is_retimed(frame))
        snprintf(buffer + length, FINDING_BYTES - (size_t)length, "%s%d ms in place of %d",
                 length ? ", and " : "", frame->actual_milliseconds, frame->expected_milliseconds);
    return buffer;
}

const char *diff_summary(const struct diff *diff, char buffer[FINDING_BYTES])
{
    size_t files = 0, differing = 0, failed = 0;
    for (const struct pair *pair = diff->pairs; pair < diff->pairs + diff->count; pair++) {
        files += pair->verdict != VERDICT_IGNORED;
        differing += pair_differs(pair);
        failed += pair->verdict == VERDICT_ERROR;
    }
    int length = snprintf(buffer, FINDING_BYTES, "%zu of %zu file%s differ%s", differing, files,
                          files == 1 ? "" : "s", differing == 1 || files == 1 ? "s" : "");
    if (failed)
        snprintf(buffer + length, FINDING_BYTES - (size_t)length, ", and %zu failed", failed);
    return buffer;
}

static void print_line(FILE *stream, const struct diff_file *file, const char *text)
{
    bool bold = message_uses_color(stream);
    fputs(bold ? "\033[1m" : "", stream);
    message_write_text(stream, file_display_name(file->path));
    fputs(bold ? ":\033[0m " : ": ", stream);
    message_write_text(stream, text);
    putc('\n', stream);
}

static void print_frames(FILE *stream, const struct pair *pair)
{
    for (int i = 0; i < min_int(pair->frame_count, MOST_FRAMES_LISTED); i++) {
        const struct changed_frame *frame = &pair->frames[i];
        fputs("  frame ", stream);
        if (frame->name)
            message_write_text(stream, frame->name);
        else
            fprintf(stream, "%d", frame->index);
        char change[FINDING_BYTES];
        fprintf(stream, ": %s\n", diff_frame_finding(frame, change));
    }
    if (pair->frame_count > MOST_FRAMES_LISTED)
        fprintf(stream, "  and %d more; --json lists every frame\n",
                pair->frame_count - MOST_FRAMES_LISTED);
}

void diff_print_text(FILE *stream, const struct pair *pair)
{
    char finding[FINDING_BYTES];
    if (pair->action == ACTION_NONE || pair->action == ACTION_UPDATED) {
        print_line(stream, pair->actual.exists ? &pair->actual : &pair->expected,
                   diff_finding(pair, finding));
        print_frames(stream, pair);
    }
    if (pair->action != ACTION_NONE)
        print_line(stream, &pair->expected, action_names[pair->action]);
}

static void print_string(FILE *stream, const char *key, const char *text)
{
    fprintf(stream, ",\"%s\":", key);
    json_write_string(stream, text);
}

static void print_size(FILE *stream, const char *key, const struct diff_file *file)
{
    if (file->width)
        fprintf(stream, ",\"%s\":[%d,%d]", key, file->width, file->height);
    else
        fprintf(stream, ",\"%s\":null", key);
}

static void print_measures(FILE *stream, const struct pair *pair)
{
    const struct difference *found = &pair->difference;
    bool was_measured =
        !pair->is_atlas && (pair->verdict == VERDICT_SAME || pair->verdict == VERDICT_CHANGED);
    if (was_measured)
        fprintf(stream, ",\"pixels\":%d,\"largest\":%.6g", found->pixels, found->largest);
    else
        fputs(",\"pixels\":null,\"largest\":null", stream);
    if (was_measured && found->pixels)
        fprintf(stream, ",\"box\":{\"x\":%d,\"y\":%d,\"width\":%d,\"height\":%d}", found->box.x,
                found->box.y, found->box.width, found->box.height);
    else
        fputs(",\"box\":null", stream);

    fputs(",\"frames\":[", stream);
    for (int i = 0; i < pair->frame_count; i++) {
        const struct changed_frame *frame = &pair->frames[i];
        fprintf(stream, "%s{\"index\":%d", i ? "," : "", frame->index);
        print_string(stream, "name", frame->name);
        if (frame_is_retimed(frame))
            fprintf(stream, ",\"expected_duration\":%d,\"actual_duration\":%d",
                    frame->expected_milliseconds, frame->actual_milliseconds);
        fprintf(stream, ",\"pixels\":%d}", frame->pixels);
    }
    putc(']', stream);
}

void diff_print_json(FILE *stream, const struct pair *pair)
{
    fputs("{\"name\":", stream);
    json_write_string(stream, pair->name);
    print_string(stream, "status", diff_verdict_name(pair->verdict));
    print_string(stream, "expected", pair->expected.exists ? pair->expected.path : NULL);
    print_string(stream, "actual", pair->actual.exists ? pair->actual.path : NULL);
    print_size(stream, "expected_size", &pair->expected);
    print_size(stream, "actual_size", &pair->actual);
    if (pair_is_animated(pair))
        fprintf(stream, ",\"expected_frames\":%d,\"actual_frames\":%d", pair->expected.frame_count,
                pair->actual.frame_count);
    print_measures(stream, pair);
    print_string(stream, "picture", pair->wrote_picture ? pair->picture_path : NULL);
    print_string(stream, "action", action_names[pair->action]);
    print_string(stream, "error", error_of(pair));
    fputs("}\n", stream);
}
