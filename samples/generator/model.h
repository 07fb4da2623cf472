/* A model is a list of parts, and a part is a list of steps that sculpt and paint it. */
#pragma once

#include "shape.h"

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t color; /* 0xrrggbb */

enum { MODEL_PARTS = 256, PART_STEPS = 48 };

struct step {
    enum { STEP_ADD, STEP_CARVE, STEP_KEEP, STEP_PAINT } action;
    frame at;
    struct shape shape;
    color color;
    vec centre; /* of a ball in the picture, outside which the step does nothing */
    double reach;
};

struct part {
    color color;
    double blend; /* how far its shapes melt into one another, in their own units */
    vec bias;     /* added to its normals */
    int step_count;
    struct step steps[PART_STEPS];
};

struct model {
    int part_count;
    struct part parts[MODEL_PARTS];
};

/* Starts the part that the next steps work on. */
void part(struct model *model, color base, double blend);

void add(struct model *model, frame at, struct shape shape);
void carve(struct model *model, frame at, struct shape shape);
/* Carves away all that is outside the shape. */
void keep(struct model *model, frame at, struct shape shape);
/* Colours the surface that is inside the shape. */
void paint(struct model *model, color coat, frame at, struct shape shape);

/* Leans the part's normals one way, as animators do so that no shadow cuts across a face. */
void bias_normals(struct model *model, vec bias);

/* A part of one shape. */
void piece(struct model *model, color base, frame at, struct shape shape);
