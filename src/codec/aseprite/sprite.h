/* An Aseprite file as it is stored: layers, and for each frame the cels on them. No pixel is
 * decoded until it is drawn. */
#pragma once

#include "codec/aseprite/blend.h"
#include "codec/byte_buffer.h"
#include "image/pixel.h"
#include "image/timeline.h"

enum { LIMIT_ASEPRITE_LAYERS = 4096, NO_LAYER = -1 };

/* By the bytes of a pixel. */
enum color_mode { MODE_INDEXED = 1, MODE_GRAY = 2, MODE_RGBA = 4 };

enum layer_kind { LAYER_OF_IMAGES, LAYER_OF_LAYERS, LAYER_OF_TILES };

/* They are numbered from the back, and a group comes just before what it holds. */
struct sprite_layer {
    const char *name;
    enum layer_kind kind;
    int parent, level;
    bool is_visible, is_background, is_reference;
    struct blending blending;
    uint32_t tileset; /* its id */
};

/* A rectangle of pixels or tiles, within the file's bytes. */
struct stored_image {
    const uint8_t *bytes;
    size_t size;
    bool is_deflated;
    int64_t width, height;
    int item_bytes;
};

struct tile_masks {
    uint32_t id, flip_x, flip_y, transpose;
};

struct cel {
    int layer, x, y, opacity, z_index;
    struct stored_image image; /* a linked cel has that of its original */
    bool is_tilemap;
    struct tile_masks masks;
};

struct tileset {
    uint32_t id;
    bool is_external, has_empty_first;
    int tile_height;
    struct stored_image image; /* the tiles, one below the other */
};

struct sprite_frame {
    int milliseconds;
    size_t first_cel, cel_count; /* in the order of their layers */
    size_t palette;
};

struct sprite_palette {
    uint32_t colors[LIMIT_PALETTE_COLORS]; /* RGBA8 */
    int count;
};

/* Starts as {0}. */
struct sprite {
    const struct byte_input *input; /* for messages */
    struct byte_buffer bytes;
    int width, height, pixel_width, pixel_height;
    enum color_mode mode;
    int clear_index;
    const uint8_t *profile; /* ICC, or NULL */
    size_t profile_size;
    bool composes_groups; /* each on its own first, with its opacity and blend mode */

    struct sprite_frame *frames;
    struct sprite_layer *layers;
    struct cel *cels;
    struct tileset *tilesets;
    struct sprite_palette *palettes;
    int frame_count, layer_count, tileset_count;
    size_t cel_count, palette_count;
    size_t layer_capacity, cel_capacity, tileset_capacity, palette_capacity;
    struct string_list names;
};

/* Tags and slices go to `timeline`. `input` must outlive the sprite. Free it even if this fails. */
bool sprite_read(struct sprite *sprite, struct byte_input *input, struct timeline *timeline,
                 struct diag *diag);

void sprite_free(struct sprite *sprite);

/* Records an error, and returns false. */
bool sprite_fail_corrupt(const struct sprite *sprite, const char *cause, struct diag *diag);

INLINE size_t stored_image_bytes(const struct stored_image *image)
{
    return (size_t)(image->width * image->height * image->item_bytes);
}
