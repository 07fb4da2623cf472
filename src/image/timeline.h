/* A document's frames as it lists them, with their durations, and the animations that they make. */
#pragma once

#include "base/string_list.h"
#include "image/frame.h"

enum { NO_FRAME = -1 };

/* Several may share one frame of the layout, as a pose that is held does. */
struct listed_frame {
    struct frame frame; /* with its own name and trim; its target is the layout's to say */
    int index;          /* in the layout, or NO_FRAME if it is empty */
    int milliseconds;   /* 0 if the file gives no duration */
};

enum tag_direction { TAG_FORWARD, TAG_REVERSE, TAG_PING_PONG, TAG_PING_PONG_REVERSE };

/* A named animation: the listed frames from `first` to `last`. */
struct tag {
    const char *name;
    int first, last;
    enum tag_direction direction;
    int plays; /* 0 is for ever */
};

/* Starts as {0}. */
struct timeline {
    struct listed_frame *frames;
    struct tag *tags;
    int frame_count, tag_count;
    int plays; /* of all frames in turn, as an animated file states it; 0 is for ever */
    size_t frame_capacity, tag_capacity;
    struct string_list names; /* what frames and tags point to */
};

/* These copy the name, which for a frame may be NULL. */
bool timeline_add_frame(struct timeline *timeline, struct listed_frame listed, struct diag *diag);
bool timeline_add_tag(struct timeline *timeline, struct tag tag, struct diag *diag);

/* A listed frame, where `layout` puts it. An empty one has only its full size. */
struct frame timeline_frame_in(const struct timeline *timeline, int number,
                               const struct layout *layout);

void timeline_free(struct timeline *timeline);
