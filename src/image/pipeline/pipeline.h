/* Rows flowing one way through steps, on a team of threads.
 *
 * A step makes its rows in bands, and says which rows of earlier steps each band needs. A band
 * runs once those are there and a later step is about to want it. Rows that no band needs any more
 * are dropped, so memory follows the rows in flight. */
#pragma once

#include "image/sink.h"
#include "image/source.h"
#include "image/window.h"

struct row_range {
    int first, end;
};

struct task {
    struct row_range rows;
    int band, part, worker;
    int settled_rows; /* an in-order step may lower this from rows.end, to hold later steps back */
};

struct step_plan {
    const char *name; /* steps of one name are timed together */
    int height, band_rows;
    int parts;                 /* tasks to a band; 0 means 1 */
    bool in_order;             /* one task at a time, from the top */
    int rows_done;             /* whole bands that are there from the start */
    struct row_window *output; /* or NULL; an earlier step's, to change its rows in place */
    bool (*run)(void *context, struct task *task, struct diag *diag);
    void *context;
};

enum { STEP_TIMES_MAX = 24 };

/* Seconds spent in each kind of step, summed over the threads. Starts as {0}. */
struct step_times {
    struct step_time {
        const char *name;
        double seconds;
    } steps[STEP_TIMES_MAX];
    int count;
};

/* Accepts NULL. */
void step_times_add(struct step_times *times, const char *name, double seconds);

struct pipeline;
struct step;

/* While a pipeline is built, the first failure goes to `diag`, later calls do nothing and accept
 * NULL, and pipeline_run() returns false: only its result needs a check. */
struct pipeline *pipeline_new(struct diag *diag);

/* Zeroed memory that lives as long as the pipeline, or NULL once that has failed. */
void *pipeline_alloc(struct pipeline *pipeline, size_t count, size_t size);

/* Steps are added in the order of the flow. */
struct step *pipeline_add(struct pipeline *pipeline, const struct step_plan *plan);

/* Gives a step an output window that lives as long as the pipeline. */
struct row_window *step_make_output(struct step *step, int width, enum pixel_format format);

/* Reads a source into a window of its size and format, after the rows that are there already. */
struct step *pipeline_add_source(struct pipeline *pipeline, const char *name,
                                 struct row_source *source, struct row_window *window);

/* Packs and writes the PIXEL_RGBA8 output of `from`. The header is read when the first row of
 * that is there. */
void pipeline_add_sink(struct pipeline *pipeline, struct step *from, struct row_sink *sink,
                       const struct sink_header *header);

/* Each band of `step` needs the rows of `from` that lie within `reach` of its own. */
void step_needs(struct step *step, struct step *from, int reach);

/* Each band of `step` needs the rows of `from` that `needed`, with an entry a band, gives. */
void step_needs_rows(struct step *step, struct step *from, const struct row_range *needed);

/* Runs every step to its end, or until one fails, and frees the pipeline. Adds to `times` unless
 * that is NULL. */
bool pipeline_run(struct pipeline *pipeline, int threads, struct step_times *times);

/* How many of `threads` are worth starting for an image of this size. */
int pipeline_useful_threads(int width, int height, int threads);

/* A band height for this width: small enough for the cache, large enough to be worth a task. */
int pipeline_band_rows(int width);
