/* An EXR's channels as layers, and which layer is which pass. */
#pragma once

#include "base/string_list.h"
#include "codec/exr/file.h"
#include "image/document.h"

enum exr_pass {
    PASS_LIT, /* the finished picture, whose alpha all passes share */
    PASS_DIFFUSE,
    PASS_NORMAL,
    PASS_DEPTH,
    PASS_EMISSION,
    PASS_OCCLUSION,
    PASS_SPECULAR,
    PASS_MATERIAL,
    PASS_OBJECT, /* stands in for material indices that are all alike */
    PASS_COUNT,
};

enum { ALPHA_SLOT = 3, SLOT_COUNT = 4 };

/* The channels whose names differ only after the last dot. */
struct exr_layer {
    const char *name; /* as in "ViewLayer.DiffCol"; "RGB" for channels with no such name */
    size_t pass_at;   /* where the pass's name starts in that, after the view layer's */
    bool is_plain;    /* its channels are just R, G, B or the like */
    int part;
    int slots[SLOT_COUNT]; /* the channels for red or x, green, blue and alpha; or -1 */
};

/* Starts as {0}. */
struct exr_layers {
    struct exr_layer *all;
    size_t count, capacity;
    struct string_list names;
    const struct exr_layer *passes[PASS_COUNT]; /* or NULL */
};

/* Lists the layers, and chooses those of one view layer as the passes. */
bool exr_layers_choose(struct exr_layers *layers, const struct exr_file *file,
                       const struct read_request *request, struct diag *diag);

void exr_layers_free(struct exr_layers *layers);

/* Whether it is a Cryptomatte's first layer, whose first channel has each pixel's main ID. */
bool exr_layer_is_cryptomatte(const struct exr_layer *layer);

/* The pass that a role's map is made from. */
enum exr_pass exr_pass_of(enum map_role role);
