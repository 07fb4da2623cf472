/* Rows flowing one way through nodes, on a team of threads.
 *
 * A node makes its rows in strips, and says which rows of earlier nodes each strip needs. A strip
 * runs once those are there and a later node is about to want it. Rows that no strip needs any more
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
    int strip, part, worker;
    int settled_rows; /* an in-order node may lower this from rows.end, to hold later nodes back */
};

struct node_plan {
    const char *name; /* nodes of one name are timed together */
    int height, strip_rows;
    int parts;                 /* tasks to a strip; 0 means 1 */
    bool in_order;             /* one task at a time, from the top */
    int rows_done;             /* whole strips that are there from the start */
    struct row_window *output; /* or NULL; an earlier node's, to change its rows in place */
    bool (*run)(void *context, struct task *task, struct diag *diag);
    void *context;
};

enum { NODE_TIMES_MAX = 24 };

/* Seconds spent in each kind of node, summed over the threads. Starts as {0}. */
struct node_times {
    struct node_time {
        const char *name;
        double seconds;
    } nodes[NODE_TIMES_MAX];
    int count;
};

/* Accepts NULL. */
void node_times_add(struct node_times *times, const char *name, double seconds);

struct pipeline;
struct node;

/* While a pipeline is built, the first failure goes to `diag`, later calls do nothing and accept
 * NULL, and pipeline_run() returns false: only its result needs a check. */
struct pipeline *pipeline_new(struct diag *diag);

/* Zeroed memory that lives as long as the pipeline, or NULL once that has failed. */
void *pipeline_alloc(struct pipeline *pipeline, size_t count, size_t size);

/* Nodes are added in the order of the flow. */
struct node *pipeline_add(struct pipeline *pipeline, const struct node_plan *plan);

/* Gives a node an output window that lives as long as the pipeline. */
struct row_window *node_make_output(struct node *node, int width, enum pixel_format format);

/* Reads a source into a window of its size and format, after the rows that are there already. */
struct node *pipeline_add_source(struct pipeline *pipeline, const char *name,
                                 struct row_source *source, struct row_window *window);

/* Packs and writes the PIXEL_RGBA8 output of `from`. The header is read when the first row of
 * that is there. */
void pipeline_add_sink(struct pipeline *pipeline, struct node *from, struct row_sink *sink,
                       const struct sink_header *header);

/* Each strip of `node` needs the rows of `from` that lie within `halo` of its own. */
void node_needs(struct node *node, struct node *from, int halo);

/* Each strip of `node` needs the rows of `from` that `needed`, with an entry a strip, gives. */
void node_needs_rows(struct node *node, struct node *from, const struct row_range *needed);

/* Runs every node to its end, or until one fails, and frees the pipeline. Adds to `times` unless
 * that is NULL. */
bool pipeline_run(struct pipeline *pipeline, int threads, struct node_times *times);

/* How many of `threads` are worth starting for an image of this size. */
int pipeline_useful_threads(int width, int height, int threads);

/* A strip height for this width: small enough for the cache, large enough to be worth a task. */
int pipeline_strip_rows(int width);
