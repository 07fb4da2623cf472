/* The inside of a pipeline, shared by the file that builds one and the file that runs it. */
#pragma once

#include "image/pipeline/pipeline.h"

struct step_input {
    struct step *from;
    /* By band: the first row that this band or a later one needs, and the end of the rows that
     * this band or an earlier one needs. */
    struct row_range *rows;
    struct step_input *next;
};

struct step {
    struct step_plan plan;
    struct pipeline *pipeline;
    struct step *earlier;
    struct step_input *inputs;
    bool owns_output;
    int band_count;

    /* Progress, under the scheduler's lock. */
    int next_task;   /* band * parts + part */
    int *parts_left; /* by band */
    int bands_done;  /* from the top, without a gap */
    int rows_ready;  /* for later steps to read */
    int rows_wanted; /* by later steps, soon; negative when none is left to want any */
    int running;
    double seconds;
};

struct pipeline {
    struct step *last;
    struct diag *diag;
    bool failed;
    void **blocks; /* from pipeline_alloc() */
    size_t block_count, block_capacity;
};

/* Runs the steps of a pipeline that was built without failure. */
void schedule_steps(struct pipeline *pipeline, int threads);
