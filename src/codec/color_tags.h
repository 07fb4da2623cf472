/* What an input says about its colours, kept so that the output can say the same. */
#pragma once

#include "image/pixel.h"

enum { COLOR_CHUNK_KINDS = 4, COLOR_CHUNK_MAX_BYTES = 32 };

struct color_chunk {
    const char *type; /* NULL if the file has none of this kind */
    size_t size;
    uint8_t data[COLOR_CHUNK_MAX_BYTES];
};

/* Starts as {0}. */
struct color_tags {
    struct color_chunk chunks[COLOR_CHUNK_KINDS]; /* a PNG's cICP, sRGB, gAMA and cHRM */
    uint8_t *profile;                             /* an ICC profile for RGB, or NULL */
    size_t profile_size;
};

/* Keeps a PNG chunk, if it is the first valid one of a kind that describes colours. */
void color_tags_add_chunk(struct color_tags *tags, const char *type, const uint8_t *data,
                          size_t size);

/* Keeps a copy of an ICC profile, unless it is not for RGB, which is all that is ever written. */
bool color_tags_add_profile(struct color_tags *tags, const uint8_t *profile, size_t size,
                            struct diag *diag);

/* For a format that has no place for a PNG's chunks: says so, if that changes how the picture
 * looks. `tags` may be NULL. */
void color_tags_note_loss(const struct color_tags *tags, const char *format_name,
                          bool keeps_profile, struct diag *diag);

/* `from` may be NULL. Free the copy even if this fails. */
bool color_tags_copy(struct color_tags *copy, const struct color_tags *from, struct diag *diag);

void color_tags_free(struct color_tags *tags);
