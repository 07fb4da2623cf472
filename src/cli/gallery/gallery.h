/* The parts of `celbake gallery`: what is varied, the cards that this gives, and their page. */
#pragma once

#include "base/string_list.h"
#include "cli/page/preview.h"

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
    struct styles *styles;
};

/* Starts as {.options = options}. */
struct gallery {
    const struct options *options;
    struct axis axes[MAX_AXES]; /* of two, the first runs down the table */
    int axis_count;
    struct card *cards; /* row after row */
    size_t card_count;
    struct preview preview;
};

/* Makes the cards and loads their settings, so that a mistake shows before anything is baked. */
bool gallery_deal_cards(struct gallery *gallery, struct diag *diag);

void gallery_free_cards(struct gallery *gallery);

/* Whether all that it read can be read again, as a pipe cannot. */
bool gallery_has_files(const struct gallery *gallery);

/* The command that bakes a card's picture into a file or, without files, only the options that
 * give its look; to be freed. */
char *gallery_command(const struct gallery *gallery, const struct card *card, struct diag *diag);

/* Bakes each card as it is written, so that one picture is held at a time. */
bool gallery_write_page(struct gallery *gallery, FILE *stream, struct diag *diag);
