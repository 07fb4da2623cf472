/* The inside of a pipeline, shared by the file that builds one and the file that runs it. */
#pragma once

#include "image/pipeline/pipeline.h"

struct node_input {
    struct node *from;
    /* By strip: the first row that this strip or a later one needs, and the end of the rows that
     * this strip or an earlier one needs. */
    struct row_range *rows;
    struct node_input *next;
};

struct node {
    struct node_plan plan;
    struct pipeline *pipeline;
    struct node *earlier;
    struct node_input *inputs;
    bool owns_output;
    int strip_count;

    /* Progress, under the scheduler's lock. */
    int next_task;   /* strip * parts + part */
    int *parts_left; /* by strip */
    int strips_done; /* from the top, without a gap */
    int rows_ready;  /* for later nodes to read */
    int rows_wanted; /* by later nodes, soon; negative when none is left to want any */
    int running;
    double seconds;
};

struct pipeline {
    struct node *last;
    struct diag *diag;
    bool failed;
    struct arena arena; /* for the rows of its own windows */
    void **blocks;      /* from pipeline_alloc() */
    size_t block_count, block_capacity;
};

/* Runs the nodes of a pipeline that was built without failure. */
void schedule_nodes(struct pipeline *pipeline, int threads);
