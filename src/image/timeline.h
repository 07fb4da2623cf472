/* A document's frames as it lists them, with their durations, and the animations that they make. */
#pragma once

#include "base/string_list.h"
#include "image/frame.h"
#include "image/landmarks.h"

enum { NO_FRAME = -1 };

/* Several may share one frame of the layout, as a pose that is held does. */
struct listed_frame {
    struct frame frame; /* with its own name and trim; its target is the layout's to say */
    int index;          /* in the layout, or NO_FRAME if it is empty */
    int milliseconds;   /* 0 if the file gives no duration */
    struct landmarks landmarks;
};

enum tag_direction { TAG_FORWARD, TAG_REVERSE, TAG_PING_PONG, TAG_PING_PONG_REVERSE };

/* A named animation: the listed frames from `first` to `last`. */
struct tag {
    const char *name;
    int first, last;
    enum tag_direction direction;
    int plays; /* 0 is for ever */
};

/* A named part of the untrimmed frame, such as a hit box, from one listed frame until the next key
 * of that name. The keys of one slice follow one another, in the order of their frames. */
struct slice_key {
    const char *name;
    int frame;
    struct rect bounds; /* empty while the slice is hidden */
    bool has_center, has_pivot;
    struct rect center;   /* of a nine-slice, from the corner of `bounds` */
    int pivot_x, pivot_y; /* from there too */
};

/* Starts as {0}. */
struct timeline {
    struct listed_frame *frames;
    struct tag *tags;
    struct slice_key *slices;
    int frame_count, tag_count, slice_count;
    size_t frame_capacity, tag_capacity, slice_capacity;
    struct string_list names; /* what frames, tags and slices point to */
    int plays; /* of all frames in turn, as an animated file states it; 0 is for ever */
};

/* These copy the name, which for a frame may be NULL. */
bool timeline_add_frame(struct timeline *timeline, struct listed_frame listed, struct diag *diag);
bool timeline_add_tag(struct timeline *timeline, struct tag tag, struct diag *diag);
bool timeline_add_slice(struct timeline *timeline, struct slice_key key, struct diag *diag);

/* Adds the frames, tags and slices of another. The names of its tags and slices get `prefix` in
 * front, unless that is NULL. */
bool timeline_append(struct timeline *timeline, const struct timeline *more, const char *prefix,
                     struct diag *diag);

/* A listed frame, where `layout` puts it. An empty one has only its full size. */
struct frame timeline_frame_in(const struct timeline *timeline, int number,
                               const struct layout *layout);

void timeline_free(struct timeline *timeline);
