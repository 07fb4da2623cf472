/* One input, from its files to its outputs, which appear together or not at all. */
#pragma once

#include <stdatomic.h>

#include "base/string_list.h"

#include "job/bake.h"
#include "job/destination.h"
#include "job/frames/clip.h"

struct job_page {
    struct input input;
    const struct styles *styles;

    /* Of the output, once it is laid out; of the first step in an animation. */
    int width, height, frame_count;
    struct fake_depth fake_depth;
    struct guesses guesses;
    map_set maps; /* that were opened */
};

struct job {
    char *name;  /* the input, as it was given */
    char *below; /* the folders that its outputs keep: "", or ends in a slash */
    struct job_page *pages;
    int page_count;
    bool is_from_folder, is_whole_atlas, writes_atlas;
    bool cuts_frames; /* its frames are laid out anew: as an animation, an atlas or a grid */
    struct clip clip; /* those frames, while they wait for the frames of other jobs */
    /* For each step: one for each page, then the atlas. Where frames are cut, just the file that -o
     * names. Baking adds those that only it shows to be needed. */
    struct string_list outputs;
    size_t planned_outputs;
    bool is_up_to_date; /* --sync leaves it alone */
    bool failed, is_done;
    struct diag *diag; /* NULL if there is nothing to say, or no memory to say it in */
};

INLINE int job_outputs_per_step(const struct job *job)
{
    return job->cuts_frames ? 1 : job->page_count + job->writes_atlas;
}

/* Keeps the notes and the error, to be reported in the job's turn. */
void job_record(struct job *job, const struct diag *diag);

void job_free(struct job *job);

struct job_context {
    const struct destination *destination;
    struct frame_request frames;
    int steps;
    struct run_options run_options;
    bool dry_run; /* lay out the frames, and write nothing */
    bool force;
    const struct plan *plan;
    const struct sync *sync; /* or NULL */
    struct overwrite_check *overwrite_check;
    atomic_int_least64_t *collected_pixels; /* of all jobs, if their frames go into one output */
    void (*on_image)(void *context);
    void *context;
};

/* A dry run bakes only for a new atlas, whose pages cannot be counted without the pixels. */
INLINE bool job_bakes(const struct job *job, const struct job_context *job_context)
{
    return !job_context->dry_run || (job->cuts_frames && job_context->destination->export);
}

/* Opens a page. The first one's size tells how the job is best run. Close `opened` in any case. */
bool job_open(const struct job *job, int page, const struct job_context *job_context,
              struct opened_input *opened, struct diag *diag);

/* One page at one step, ready to be baked. */
struct job_step {
    struct job *job;
    int page;
    struct opened_input *opened;
    int step;
    bool is_later_image; /* of a stream: it keeps the guesses of the first */
    enum art_kind kind;
    struct style style;
    struct palette_params palette; /* as asked for: one that is chosen waits for all cut frames */
    struct sheet sheet;
    struct run_options run_options;
};

typedef bool job_step_visitor(void *context, struct job_step *step, struct diag *diag);

/* Lays out every step of every page for `visit`. The first page is
 * open. It goes on to each further image of standard input if `takes_stream`; else that is an
 * error. */
bool job_each_page(struct job *job, const struct job_context *job_context,
                   struct opened_input *opened, bool takes_stream, job_step_visitor *visit,
                   void *context, struct diag *diag);
