/* Connected-component labelling, row by row, with eight neighbours: for edgels, and for the sprites
 * on a sheet. */
#pragma once

#include "base/scratch.h"
#include "image/frame.h"

struct run {
    uint16_t first, end;
    uint32_t component;
};

struct component {
    uint32_t parent : 31; /* the component that it has become part of, or itself */
    uint32_t is_flagged : 1;
    uint16_t left, top, right, bottom; /* the last two are just past it */
};

/* Starts as {.scratch = ...}, and lives there. */
struct components {
    struct scratch *scratch;
    struct run *runs; /* of all rows so far, in order */
    size_t run_count, run_capacity;
    size_t last_row_start;
    struct component *list;
    size_t count, capacity;
};

/* Adds row y, the next one. Its bytes that are not 0 make the components, and a byte with a bit of
 * `flag` in it flags its component. */
void components_add_row(struct components *components, int y, const uint8_t *row, int width,
                        uint8_t flag);

/* Keeps only the last row's runs, for those who need no more than the components. */
void components_forget_runs(struct components *components);

/* The whole that a component has become part of. */
struct component *components_whole(struct components *components, uint32_t component);
