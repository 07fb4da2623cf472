/* The kind of art, which the rules of a preset may ask about. */
#pragma once

#include "guess/frame_rows.h"

enum art_kind { ART_PIXEL, ART_SCENE, ART_PHOTO, ART_DRAWN, ART_KIND_COUNT };

/* "pixel", "scene" and so on, ended by NULL. */
extern const char *const art_kind_names[];

enum { PIXEL_ART_BASIS = 256, PIXEL_ART_COLORS = 256, COUNTED_FRAMES = 4 };

/* The colours of one frame, as far as PIXEL_ART_COLORS and one more. */
struct color_set {
    const struct frame *frame; /* NULL while it is free */
    int count;
    uint32_t slots[2 * PIXEL_ART_COLORS];
};

struct kind_tally {
    int64_t area; /* of all frames */
    int frame_count;
    bool has_relief;
    int64_t seen, visible, solid;
    int64_t spanned;             /* seen in rows whose art meets both sides */
    bool has_ended;              /* a clear row has followed art */
    int64_t rims, hard_rims;     /* visible pixels beside clear ones, and those that are solid */
    int64_t steps, gentle_steps; /* between neighbours, and those that a gradient would have */
    uint64_t alphas[4];          /* a bit for each that was met */
    int most_colors;             /* in one frame */
    int counted_frames, colorful_frames;
    struct color_set sets[COUNTED_FRAMES];
};

/* `has_relief` says that the art has normals or depth. */
void kind_tally_start(struct kind_tally *tally, const struct layout *layout, bool has_relief);

/* Needs the albedo's rows. Returns whether the answer is still in doubt. */
bool kind_tally_add(struct kind_tally *tally, const struct frame_rows *rows);

enum art_kind kind_tally_kind(const struct kind_tally *tally, int basis);
