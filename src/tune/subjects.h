/* The inputs that the tuner shows, and whether their files are still as they were decoded. */
#pragma once

#include "cli/page/preview.h"

enum { MOST_SUBJECTS = 12 };

struct subject {
    struct preview preview;
    uint64_t stamp, neighbours_stamp; /* of its files and those beside it, before it was opened */

    /* The last picture that a detail was cut from, so that panning over it bakes nothing. */
    struct bitmap kept;
    uint64_t kept_for;
};

/* Starts as {0}. */
struct subjects {
    struct subject items[MOST_SUBJECTS];
    int count;
    struct string_list paths;
    struct string_list look_files; /* that a look has read: presets, ramps, patterns, palettes */
    uint64_t look_stamp;
    int revision;             /* goes up whenever a picture may have gone stale */
    const char *ignored_name; /* of a file that is no map or atlas, whatever it is named like */
};

/* A folder stands for its first images that are not maps, and an atlas file for its pages. */
bool subjects_gather(struct subjects *subjects, const struct options *options, struct diag *diag);

/* As shot_prepare() does, from the files as they are now. */
bool subjects_prepare(struct subjects *subjects, struct subject *subject, struct shot *shot,
                      const struct styles *styles, struct diag *diag);

/* Looks at the disk, and closes the subjects whose files have changed. */
void subjects_notice_changes(struct subjects *subjects);

void subjects_free(struct subjects *subjects);
