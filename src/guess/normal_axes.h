/* Which way the axes of a normal map point: normal.green and normal.space. */
#pragma once

#include "guess/frame_rows.h"

/* A sum of votes from -1 to 1, in steps of 1 / VOTE_UNIT. */
struct votes {
    int64_t sum, count;
};

/* What the frames say, if their vectors are taken to lie one way. Above 0 is green up. */
struct axes_evidence {
    struct votes slopes;    /* whether they fit one surface */
    struct votes red_rim;   /* whether red rises towards the right of the silhouette */
    struct votes green_rim; /* and green towards its top */
};

/* Starts as {.is_mirrored = ...}. */
struct axes_tally {
    bool is_mirrored; /* red points left */
    struct axes_evidence upright, turned_with_pixels, left_upright;
};

enum leaning { LEANS_NOWHERE, LEANS_TO_DEFAULT, LEANS_TO_OTHER };

/* Needs the normal map's rows, and the albedo's unless that is opaque. */
void axes_tally_add(struct axes_tally *tally, const struct frame_rows *rows);

/* The default is sheet, the other sprite. `green` is what is stated, if anything. */
enum leaning axes_space(const struct axes_tally *tally, enum leaning green);

/* The default is up, the other down. */
enum leaning axes_green(const struct axes_tally *tally, bool is_left_upright);

/* Whether more rows are unlikely to change these. */
bool axes_space_is_decided(const struct axes_tally *tally);
bool axes_green_is_decided(const struct axes_tally *tally, bool is_left_upright);
