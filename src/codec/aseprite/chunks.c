#include "codec/aseprite/chunks.h"

#include <stdlib.h>

#include "base/memory.h"
#include "image/palette.h"

enum chunk_type {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_COLOR_PROFILE = 0x2007,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

enum cel_type { CEL_RAW, CEL_LINKED, CEL_DEFLATED, CEL_TILEMAP };

enum { BYTE = 1, WORD = 2, DWORD = 4 };

enum {
    MOST_INFLATION = 1032,    /* deflate's best ratio */
    FARTHEST_SLICE = 1 << 20, /* far past any canvas, and safe to add and to zoom */
};

struct cursor cursor_split(struct cursor *cursor, size_t count)
{
    if (count > cursor->left) {
        *cursor = (struct cursor){cursor->next, 0, .is_overrun = true};
        return *cursor;
    }
    struct cursor part = {cursor->next, count, cursor->is_overrun};
    cursor->next += count;
    cursor->left -= count;
    return part;
}

uint32_t cursor_take(struct cursor *cursor, int bytes)
{
    struct cursor part = cursor_split(cursor, (size_t)bytes);
    return load_little_endian(part.next, (int)part.left);
}

static int take_byte(struct cursor *data)
{
    return (int)cursor_take(data, BYTE);
}

static int take_word(struct cursor *data)
{
    return (int)cursor_take(data, WORD);
}

static int take_short(struct cursor *data)
{
    return (int16_t)cursor_take(data, WORD);
}

static void skip_string(struct cursor *data)
{
    cursor_split(data, cursor_take(data, WORD));
}

static const char *take_string(struct chunk_reader *reader, struct cursor *data)
{
    struct cursor text = cursor_split(data, cursor_take(data, WORD));
    return string_list_take(&reader->sprite->names,
                            memory_printf(reader->diag, "%.*s", (int)text.left, text.next),
                            reader->diag);
}

static bool fail(const struct chunk_reader *reader, const char *cause)
{
    return sprite_fail_corrupt(reader->sprite, cause, reader->diag);
}

static bool fail_newer(const struct chunk_reader *reader, const char *what, int number)
{
    return diag_fail(reader->diag, "%s: has an unknown %s (%d); export it as a PNG sprite sheet",
                     reader->sprite->input->name, what, number);
}

static bool fail_too_many(const struct chunk_reader *reader, const char *what)
{
    return diag_fail(reader->diag, "%s: has more %s than the limit of 4,096",
                     reader->sprite->input->name, what);
}

/* The last group before it on the level above. */
static bool find_parent(struct chunk_reader *reader, struct sprite_layer *layer)
{
    const struct sprite_layer *layers = reader->sprite->layers;
    int parent = reader->sprite->layer_count - 1;
    while (parent != NO_LAYER && layers[parent].level >= layer->level)
        parent = layers[parent].parent;
    layer->parent = parent;
    return layer->level == 0 ||
           (parent != NO_LAYER && layers[parent].kind == LAYER_OF_LAYERS &&
            layers[parent].level == layer->level - 1) ||
           fail(reader, "a layer is inside no group");
}

static bool read_layer(struct chunk_reader *reader, struct cursor *data)
{
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    struct sprite *sprite = reader->sprite;
    int flags = take_word(data), kind = take_word(data), level = take_word(data);
    cursor_split(data, 4);
    int mode = take_word(data), opacity = take_byte(data);
    cursor_split(data, 3);
    if (kind > LAYER_OF_TILES)
        return fail_newer(reader, "kind of layer", kind);
    if (mode >= BLEND_MODE_COUNT)
        return fail_newer(reader, "blend mode", mode);
    if (sprite->layer_count == LIMIT_ASEPRITE_LAYERS)
        return fail_too_many(reader, "layers");
    struct sprite_layer layer = {
        .name = take_string(reader, data),
        .kind = (enum layer_kind)kind,
        .level = level,
        .is_visible = flags & VISIBLE,
        .is_background = flags & BACKGROUND,
        .is_reference = flags & REFERENCE,
        .blending = {(enum blend_mode)mode, reader->layers_have_opacity ? opacity : 255},
    };
    if (layer.is_background || (sprite->mode == MODE_GRAY && !blend_mode_is_separable(mode)))
        layer.blending.mode = BLEND_NORMAL;
    layer.tileset = kind == LAYER_OF_TILES ? cursor_take(data, DWORD) : 0;
    if (!layer.name || !find_parent(reader, &layer) ||
        !memory_reserve(&sprite->layers, &sprite->layer_capacity, (size_t)sprite->layer_count + 1,
                        sizeof layer, reader->diag))
        return false;
    sprite->layers[sprite->layer_count++] = layer;
    return true;
}

/* Gives an image whose size is set the bytes that hold it. */
static bool place_image(struct chunk_reader *reader, struct stored_image *image, struct cursor data)
{
    image->bytes = data.next;
    image->size = data.left;
    if (image->width * image->height > LIMIT_IMAGE_PIXELS)
        return diag_fail(reader->diag, "%s: has a cel or a tileset past the limit of 2^28 pixels",
                         reader->sprite->input->name);
    return stored_image_bytes(image) / (image->is_deflated ? MOST_INFLATION : 1) <= data.left ||
           fail(reader, "an image is larger than its data");
}

static int compare_layers(const void *left, const void *right)
{
    return ((const struct cel *)left)->layer - ((const struct cel *)right)->layer;
}

/* Linked cels are one cel in all but their z-index. */
static bool link_cel(struct chunk_reader *reader, struct cel *cel, int to)
{
    const struct sprite *sprite = reader->sprite;
    const struct cel *original = NULL;
    if (to < reader->frame && sprite->frames[to].cel_count > 0)
        original = bsearch(cel, sprite->cels + sprite->frames[to].first_cel,
                           sprite->frames[to].cel_count, sizeof *cel, compare_layers);
    if (!original)
        return fail(reader, "a cel is linked to none");
    cel->image = original->image;
    cel->is_tilemap = original->is_tilemap;
    cel->masks = original->masks;
    return true;
}

static bool read_cel_image(struct chunk_reader *reader, struct cel *cel, int type,
                           struct cursor *data)
{
    struct stored_image *image = &cel->image;
    image->width = take_word(data);
    image->height = take_word(data);
    image->item_bytes = (int)reader->sprite->mode;
    image->is_deflated = type != CEL_RAW;
    cel->is_tilemap = type == CEL_TILEMAP;
    if (cel->is_tilemap != (reader->sprite->layers[cel->layer].kind == LAYER_OF_TILES))
        return fail(reader, "a cel is not of its layer's kind");
    if (cel->is_tilemap) {
        int bits = take_word(data);
        if (bits != 8 && bits != 16 && bits != 32)
            return fail_newer(reader, "number of bits in a tile", bits);
        image->item_bytes = bits / 8;
        cel->masks.id = cursor_take(data, DWORD);
        cel->masks.flip_x = cursor_take(data, DWORD);
        cel->masks.flip_y = cursor_take(data, DWORD);
        cel->masks.transpose = cursor_take(data, DWORD);
        cursor_split(data, 10);
    }
    return place_image(reader, image, *data);
}

static bool read_cel(struct chunk_reader *reader, struct cursor *data)
{
    struct sprite *sprite = reader->sprite;
    struct cel cel = {.layer = take_word(data)};
    cel.x = take_short(data);
    cel.y = take_short(data);
    cel.opacity = take_byte(data);
    int type = take_word(data);
    cel.z_index = take_short(data);
    cursor_split(data, 5);
    if (cel.layer >= sprite->layer_count || sprite->layers[cel.layer].kind == LAYER_OF_LAYERS)
        return fail(reader, "a cel is on no layer");
    if (type > CEL_TILEMAP)
        return fail_newer(reader, "kind of cel", type);
    if (!(type == CEL_LINKED ? link_cel(reader, &cel, take_word(data))
                             : read_cel_image(reader, &cel, type, data)) ||
        !memory_reserve(&sprite->cels, &sprite->cel_capacity, sprite->cel_count + 1, sizeof cel,
                        reader->diag))
        return false;
    sprite->cels[sprite->cel_count++] = cel;
    return true;
}

bool chunks_end_frame(struct chunk_reader *reader)
{
    struct sprite *sprite = reader->sprite;
    struct sprite_frame *frame = &sprite->frames[reader->frame];
    frame->cel_count = sprite->cel_count - frame->first_cel;
    frame->palette = sprite->palette_count - 1;
    if (frame->cel_count == 0)
        return true;
    struct cel *cels = sprite->cels + frame->first_cel;
    qsort(cels, frame->cel_count, sizeof *cels, compare_layers);
    for (size_t i = 1; i < frame->cel_count; i++)
        if (cels[i].layer == cels[i - 1].layer)
            return fail(reader, "a layer has two cels in one frame");
    return true;
}

static bool read_tileset(struct chunk_reader *reader, struct cursor *data)
{
    enum { LINKS_FILE = 1, HOLDS_TILES = 2, FIRST_IS_EMPTY = 4 };
    struct sprite *sprite = reader->sprite;
    struct tileset set = {.id = cursor_take(data, DWORD)};
    uint32_t flags = cursor_take(data, DWORD), count = cursor_take(data, DWORD);
    int width = take_word(data);
    set.tile_height = take_word(data);
    set.is_external = !(flags & HOLDS_TILES);
    set.has_empty_first = flags & FIRST_IS_EMPTY;
    cursor_split(data, 16);
    skip_string(data);
    cursor_split(data, flags & LINKS_FILE ? 8 : 0);
    if (width == 0 || set.tile_height == 0 || count > LIMIT_IMAGE_PIXELS)
        return fail(reader, "a tileset has an impossible size");
    if (sprite->tileset_count == LIMIT_ASEPRITE_LAYERS)
        return fail_too_many(reader, "tilesets");
    set.image = (struct stored_image){.is_deflated = true,
                                      .width = width,
                                      .height = (int64_t)count * set.tile_height,
                                      .item_bytes = (int)sprite->mode};
    if ((!set.is_external &&
         !place_image(reader, &set.image, cursor_split(data, cursor_take(data, DWORD)))) ||
        !memory_reserve(&sprite->tilesets, &sprite->tileset_capacity,
                        (size_t)sprite->tileset_count + 1, sizeof set, reader->diag))
        return false;
    sprite->tilesets[sprite->tileset_count++] = set;
    return true;
}

/* A frame that changes the palette gets a copy, which later frames go on with. */
static struct sprite_palette *palette_to_change(struct chunk_reader *reader)
{
    struct sprite *sprite = reader->sprite;
    size_t last = sprite->palette_count - 1;
    if (reader->frame == 0 || sprite->frames[reader->frame - 1].palette != last)
        return &sprite->palettes[last];
    if (!memory_reserve(&sprite->palettes, &sprite->palette_capacity, last + 2,
                        sizeof *sprite->palettes, reader->diag))
        return NULL;
    sprite->palettes[sprite->palette_count++] = sprite->palettes[last];
    return &sprite->palettes[last + 1];
}

static void set_color(struct sprite_palette *palette, int index, uint32_t color)
{
    palette->colors[index] = color;
    palette->count = max_int(palette->count, index + 1);
}

static bool read_palette(struct chunk_reader *reader, struct cursor *data)
{
    enum { HAS_NAME = 1 };
    struct sprite_palette *palette = palette_to_change(reader);
    cursor_split(data, DWORD);
    uint32_t first = cursor_take(data, DWORD), last = cursor_take(data, DWORD);
    cursor_split(data, 8);
    for (uint32_t i = first; palette && i <= last && i < LIMIT_PALETTE_COLORS; i++) {
        int flags = take_word(data);
        set_color(palette, (int)i, cursor_take(data, DWORD));
        if (flags & HAS_NAME)
            skip_string(data);
    }
    reader->has_new_palette = true;
    return palette != NULL;
}

static bool read_old_palette(struct chunk_reader *reader, struct cursor *data, bool has_six_bits)
{
    if (reader->has_new_palette)
        return true;
    struct sprite_palette *palette = palette_to_change(reader);
    for (int packets = take_word(data), i = 0; palette && packets > 0 && !data->is_overrun;
         packets--) {
        i += take_byte(data);
        int count = take_byte(data);
        for (int end = i + (count ? count : LIMIT_PALETTE_COLORS); i < end; i++) {
            uint32_t rgb = cursor_take(data, 3);
            if (has_six_bits)
                rgb = (rgb & 0x3F3F3F) << 2 | (rgb >> 4 & 0x030303);
            if (i < LIMIT_PALETTE_COLORS)
                set_color(palette, i, rgb | OPAQUE_BLACK);
        }
    }
    return palette != NULL;
}

static void read_profile(struct sprite *sprite, struct cursor *data)
{
    enum { EMBEDDED_ICC = 2 };
    if (take_word(data) != EMBEDDED_ICC)
        return;
    cursor_split(data, 14);
    struct cursor profile = cursor_split(data, cursor_take(data, DWORD));
    sprite->profile = profile.next;
    sprite->profile_size = profile.left;
}

/* A tag may outlive some of its frames. */
static bool read_tags(struct chunk_reader *reader, struct cursor *data)
{
    int count = take_word(data);
    cursor_split(data, 8);
    for (; count > 0 && !data->is_overrun; count--) {
        struct tag tag = {.first = take_word(data)};
        tag.last = min_int(take_word(data), reader->sprite->frame_count - 1);
        int direction = take_byte(data);
        tag.direction = direction <= TAG_PING_PONG_REVERSE ? direction : TAG_FORWARD;
        tag.plays = take_word(data);
        cursor_split(data, 10);
        if (!(tag.name = take_string(reader, data)) ||
            (tag.first <= tag.last && !timeline_add_tag(reader->timeline, tag, reader->diag)))
            return false;
    }
    return true;
}

static int take_coordinate(struct cursor *data, int least)
{
    return clamp_int((int32_t)cursor_take(data, DWORD), least, FARTHEST_SLICE);
}

static struct rect take_rect(struct cursor *data)
{
    struct rect rect = {.x = take_coordinate(data, -FARTHEST_SLICE)};
    rect.y = take_coordinate(data, -FARTHEST_SLICE);
    rect.width = take_coordinate(data, 0);
    rect.height = take_coordinate(data, 0);
    return rect;
}

static bool read_slice(struct chunk_reader *reader, struct cursor *data)
{
    enum { HAS_CENTER = 1, HAS_PIVOT = 2 };
    uint32_t count = cursor_take(data, DWORD), flags = cursor_take(data, DWORD);
    cursor_split(data, DWORD);
    struct slice_key key = {.name = take_string(reader, data),
                            .has_center = flags & HAS_CENTER,
                            .has_pivot = flags & HAS_PIVOT};
    for (; key.name && count > 0 && !data->is_overrun; count--) {
        key.frame = take_coordinate(data, 0);
        key.bounds = take_rect(data);
        if (key.has_center)
            key.center = take_rect(data);
        if (key.has_pivot) {
            key.pivot_x = take_coordinate(data, -FARTHEST_SLICE);
            key.pivot_y = take_coordinate(data, -FARTHEST_SLICE);
        }
        if (key.frame < reader->sprite->frame_count &&
            !timeline_add_slice(reader->timeline, key, reader->diag))
            return false;
    }
    return key.name != NULL;
}

bool chunk_read(struct chunk_reader *reader, uint32_t type, struct cursor *data)
{
    switch (type) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_SIX_BIT_PALETTE:
        return read_old_palette(reader, data, type == CHUNK_SIX_BIT_PALETTE);
    case CHUNK_PALETTE:
        return read_palette(reader, data);
    case CHUNK_COLOR_PROFILE:
        read_profile(reader->sprite, data);
        return true;
    case CHUNK_LAYER:
        return read_layer(reader, data);
    case CHUNK_CEL:
        return read_cel(reader, data);
    case CHUNK_TILESET:
        return read_tileset(reader, data);
    case CHUNK_TAGS:
        return read_tags(reader, data);
    case CHUNK_SLICE:
        return read_slice(reader, data);
    default:
        return true;
    }
}
