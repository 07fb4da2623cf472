/* frames.edge: whether the art of a frame goes on past its border. */
#pragma once

#include "guess/frame_rows.h"
#include "guess/guesses.h"

/* Follows two opposite sides of a frame from one corner to the other. */
struct crossing {
    int length; /* of the run in hand, along which art meets both */
    uint8_t previous;
    bool starts_squarely, starts_at_corner;
};

struct frame_border {
    uint8_t *columns; /* what was met at the top and the bottom */
    struct crossing across;
    uint8_t sides_met; /* a bit for each of the four */
    bool has_art, has_gaps, runs_through, is_complete;
};

struct edge_tally {
    const struct layout *layout;
    struct frame_border *borders; /* by frame */
    int tile_width, tile_height;
    int with_art, running_through, opaque, complete;
    bool is_decided;
    enum edge_guess answer; /* once it is decided */
};

/* A tally needs this much zeroed memory, which stays the caller's. */
size_t edge_tally_bytes(const struct layout *layout);
void edge_tally_start(struct edge_tally *tally, const struct layout *layout, void *memory);

/* Needs the albedo's rows. */
void edge_tally_add(struct edge_tally *tally, const struct frame_rows *rows);

/* Call it after each strip of the sheet. Returns is_decided. */
bool edge_tally_decide(struct edge_tally *tally);

/* Whether the answer for one frame is known yet, and whether it is known to be open. */
bool edge_is_known(const struct edge_tally *tally, int frame);
bool edge_is_open(const struct edge_tally *tally, int frame);

/* Whether a complete frame's art meets three of its sides or more. */
bool edge_is_cropped(const struct edge_tally *tally, int frame);
