/* albedo.key: whether an image stands on magenta, as art from before alpha channels does. */
#pragma once

#include "guess/frame_rows.h"

#define KEY_MAGENTA 0xFFFF00FFU /* as an opaque RGBA8 pixel */

/* Starts as {0}. */
struct key_tally {
    bool is_ruled_out, has_art;
};

/* Needs the albedo's rows, as one frame. Returns whether the answer is still in doubt. */
bool key_tally_add(struct key_tally *tally, const struct frame_rows *rows);

/* Whether the image is opaque, and has pure magenta in all four corners but not everywhere. */
bool key_tally_is_keyed(const struct key_tally *tally);
