/* The record of what was guessed about one image or sheet. */
#pragma once

#include "base/common.h"

enum guess_name {
    GUESS_GREEN,   /* whether green points down */
    GUESS_SPACE,   /* whether the normals of rotated frames were left upright */
    GUESS_NORMALS, /* whether a map that was found by its name holds normals */
    GUESS_EDGE,    /* an enum edge_guess */
    GUESS_BASIS,   /* in pixels, or 0 for each frame's longer side */
    GUESS_KEY,     /* whether magenta counts as clear */
    GUESS_ART,     /* an enum art_kind */
    GUESS_COUNT,
};

enum edge_guess { EDGES_CLOSED, EDGES_OPEN, EDGES_MIXED /* only opaque frames are open */ };

/* Starts as {0}. A guess is not made where a setting states the answer, or where the answer could
 * not change the picture. */
struct guesses {
    struct guess {
        bool is_made;
        int value;
    } of[GUESS_COUNT];
};

/* The setting or option that overrules each: "normal.green" and so on. */
extern const char *const guess_names[GUESS_COUNT];

enum { GUESS_WORD_BYTES = 16 };

/* The value as that setting takes it, such as "down" or "64". NULL if the guess was not made. */
const char *guess_word(const struct guesses *guesses, enum guess_name name,
                       char buffer[GUESS_WORD_BYTES]);

/* Accepts NULL. */
void guess_record(struct guesses *guesses, enum guess_name name, int value);
