/* The baked frames of one input, cut out of its sheets. */
#pragma once

#include "codec/color_tags.h"
#include "image/reel.h"
#include "preset/preset.h"

struct job;
struct job_context;
struct opened_input;

/* From --tag and --fps. */
struct frame_request {
    const char *tag; /* or NULL */
    double fps;
};

/* The settings that apply only once all frames of an output are there. */
struct delivery {
    struct encode_params encode;
    struct bitmap_facts facts;
    struct color_tags tags; /* to be freed, if they were copied in */
    struct palette_params palette;
    int zoom;
    bool is_premultiplied, is_pixel_art;
};

struct delivery delivery_of(const struct settings *settings);

/* Starts as {0}. The reel's timeline is that of one step, and listed frame f at step s is the
 * bitmap f * steps + s. */
struct clip {
    struct reel reel;
    struct delivery *delivery;
};

/* Fills job->clip. The job's first page is open. */
bool clip_bake(struct job *job, const struct job_context *job_context, struct opened_input *opened,
               struct diag *diag);

void clip_free(struct clip *clip);
