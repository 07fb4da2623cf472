/* One input, from its files to its outputs, which appear together or not at all. */
#pragma once

#include "base/string_list.h"

#include "job/bake.h"

struct job_page {
    struct input input;
    const struct styles *styles;

    /* Of the output, once it is laid out; of the first step in an animation. */
    int width, height, frame_count;
    struct fake_depth fake_depth;
    struct guesses guesses;
};

struct job {
    char *name;  /* the input, as it was given */
    char *below; /* the folders that its outputs keep: "", or ends in a slash */
    struct job_page *pages;
    int page_count;
    bool is_whole_atlas, writes_atlas;
    struct string_list outputs; /* for each step: one for each page, then the atlas */

    bool failed, is_done;
    struct diag *diag; /* NULL if there is nothing to say, or no memory to say it in */
};

INLINE int job_outputs_per_step(const struct job *job)
{
    return job->page_count + job->writes_atlas;
}

/* Keeps the notes and the error, to be reported in the job's turn. */
void job_record(struct job *job, const struct diag *diag);

void job_free(struct job *job);

struct job_context {
    int steps;
    enum image_format format;
    struct run_options run_options;
    bool dry_run; /* lay out the frames, and write nothing */
    void (*on_image)(void *context);
    void *context;
};

/* Opens the first page, whose size tells how the job is best run. Close `opened` in any case. */
bool job_open(const struct job *job, const struct job_context *job_context,
              struct opened_input *opened, struct diag *diag);

/* Does the rest. */
bool job_finish(struct job *job, const struct job_context *job_context, struct opened_input *opened,
                struct diag *diag);
