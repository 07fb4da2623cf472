#include "cli/page/frames.h"

#include "base/json.h"
#include "base/os/buffer.h"

static void write_frame(FILE *stream, struct frame frame, int pad, int milliseconds)
{
    struct rect rect = rect_is_empty(frame.source) ? (struct rect){0} : frame.target;
    fprintf(stream, "[%d,%d,%d,%d,%d,%d,%d,%d,%d,%d]", rect.x, rect.y, rect.width, rect.height,
            (int)frame.turn, frame.trim_x, frame.trim_y, frame.full_width + 2 * pad,
            frame.full_height + 2 * pad, milliseconds);
}

/* A timeline may list a rectangle several times, as for a pose that is held. */
static void write_frames(FILE *stream, const struct layout *layout, const struct timeline *timeline)
{
    for (int i = 0; i < (timeline->frames ? timeline->frame_count : layout->frame_count); i++) {
        fputs(i ? "," : "", stream);
        if (timeline->frames)
            write_frame(stream, timeline_frame_in(timeline, i, layout), layout->pad,
                        timeline->frames[i].milliseconds);
        else
            write_frame(stream, layout->frames[i], layout->pad, 0);
    }
}

static void write_tag(FILE *stream, const struct tag *tag)
{
    bool reverse = tag->direction == TAG_REVERSE || tag->direction == TAG_PING_PONG_REVERSE;
    bool ping_pong = tag->direction == TAG_PING_PONG || tag->direction == TAG_PING_PONG_REVERSE;
    fputs("{\"name\":", stream);
    json_write_string(stream, tag->name);
    fprintf(stream, ",\"first\":%d,\"last\":%d,\"reverse\":%s,\"pingPong\":%s}", tag->first,
            tag->last, reverse ? "true" : "false", ping_pong ? "true" : "false");
}

char *frames_describe(const struct layout *layout, const struct timeline *timeline,
                      struct diag *diag)
{
    struct buffer json;
    if (!buffer_open(&json, diag))
        return NULL;
    fprintf(json.stream, "{\"width\":%d,\"height\":%d,\"pad\":%d,\"frames\":[", layout->width,
            layout->height, layout->pad);
    write_frames(json.stream, layout, timeline);
    fputs("],\"tags\":[", json.stream);
    for (int i = 0; i < timeline->tag_count; i++) {
        fputs(i ? "," : "", json.stream);
        write_tag(json.stream, &timeline->tags[i]);
    }
    fputs("]}", json.stream);
    return buffer_close(&json, diag) ? json.bytes : NULL;
}
