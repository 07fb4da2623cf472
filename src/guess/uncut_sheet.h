/* frames.basis: whether a plain image is really a sheet of sprites, and how large they are. */
#pragma once

#include "guess/frame_rows.h"
#include "image/components.h"

/* Starts as {.components.scratch = ...}, and lives there. */
struct sheet_tally {
    struct components components;
    uint8_t *is_art;
    int width, height;
    int64_t pixels_unjudged;
    bool is_one_picture;
};

/* Needs the albedo's rows, as one frame. Returns whether the answer is still in doubt. */
bool sheet_tally_add(struct sheet_tally *tally, const struct frame_rows *rows);

/* The length of the longest sprite, or 0 if the image is one picture. */
int sheet_tally_basis(const struct sheet_tally *tally);
