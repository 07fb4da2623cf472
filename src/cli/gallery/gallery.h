/* The parts of `celbake gallery`: what is varied, the cards that this gives, and their page. */
#pragma once

#include "base/string_list.h"
#include "cli/options.h"
#include "job/bake.h"

enum { MAX_AXES = 2 };

/* One --vary, or the built-in presets. */
struct axis {
    bool of_presets;
    struct string_list choices; /* each is what -p or -s would be given */
};

/* One picture. */
struct card {
    const char *preset_name;           /* or NULL; under every -p */
    const char *assignments[MAX_AXES]; /* over every -s; NULL where there is none */
    char *title;
    struct preset *preset;
    struct style style;
};

/* Starts as {.options = options}. */
struct gallery {
    const struct options *options;
    struct axis axes[MAX_AXES]; /* of two, the first runs down the table */
    int axis_count;
    struct card *cards; /* row after row */
    size_t card_count;
    struct opened_input opened;
    struct run_options run_options;
};

/* Makes the cards and loads their settings, so that a mistake shows before anything is baked. */
bool gallery_deal_cards(struct gallery *gallery, struct diag *diag);

void gallery_free_cards(struct gallery *gallery);

/* The command that bakes a card's picture into a file, to be freed. */
char *gallery_command(const struct gallery *gallery, const struct card *card, struct diag *diag);

/* Bakes each card as it is written, so that one picture is held at a time. */
bool gallery_write_page(const struct gallery *gallery, FILE *stream, struct diag *diag);
