#include "codec/aseprite/cel.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* A cel while it is drawn. */
struct drawing {
    const struct sprite *sprite;
    const struct cel *cel;
    const uint8_t *items; /* its pixels or tiles */
    const struct tileset *tileset;
    const uint8_t *tiles;
    const uint32_t *palette;
    int clear_index; /* none on the background layer */
};

/* Returns the image's bytes, which `buffer` holds if they were deflated. */
static const uint8_t *unpack(struct cel_decoder *decoder, const struct stored_image *image,
                             struct byte_buffer *buffer, struct diag *diag)
{
    size_t size = stored_image_bytes(image);
    if (!image->is_deflated || size == 0)
        return image->bytes;
    if (!decoder->inflater && !(decoder->inflater = libdeflate_alloc_decompressor())) {
        memory_fail(diag);
        return NULL;
    }
    buffer->size = 0;
    uint8_t *bytes = byte_buffer_extend(buffer, size, diag);
    if (!bytes || libdeflate_zlib_decompress(decoder->inflater, image->bytes, image->size, bytes,
                                             size, NULL) == LIBDEFLATE_SUCCESS)
        return bytes;
    sprite_fail_corrupt(decoder->sprite, "bad compressed pixels", diag);
    return NULL;
}

static const struct tileset *tileset_of(const struct sprite *sprite, const struct cel *cel)
{
    for (int i = 0; cel->is_tilemap && i < sprite->tileset_count; i++)
        if (sprite->tilesets[i].id == sprite->layers[cel->layer].tileset)
            return &sprite->tilesets[i];
    return NULL;
}

static bool find_tiles(struct cel_decoder *decoder, struct drawing *drawing, struct diag *diag)
{
    const struct sprite *sprite = decoder->sprite;
    if (!drawing->tileset)
        return sprite_fail_corrupt(sprite, "a tilemap has no tileset", diag);
    if (drawing->tileset->is_external)
        return diag_fail(diag, "%s: the tiles of layer \"%s\" are in another file; embed them",
                         sprite->input->name, sprite->layers[drawing->cel->layer].name);
    if (!decoder->tiles)
        decoder->tiles = memory_zeroed((size_t)sprite->tileset_count, sizeof *decoder->tiles, diag);
    if (!decoder->tiles)
        return false;
    struct byte_buffer *kept = &decoder->tiles[drawing->tileset - sprite->tilesets];
    drawing->tiles =
        kept->data ? kept->data : unpack(decoder, &drawing->tileset->image, kept, diag);
    return drawing->tiles != NULL;
}

INLINE uint32_t color_at(const struct drawing *drawing, const uint8_t *pixels, size_t number)
{
    const uint8_t *stored = pixels + number * drawing->sprite->mode;
    uint32_t rgba;
    if (drawing->sprite->mode == MODE_INDEXED)
        return *stored == drawing->clear_index ? 0 : drawing->palette[*stored];
    if (drawing->sprite->mode == MODE_GRAY)
        return stored[0] * 0x010101u | (uint32_t)stored[1] << 24;
    memcpy(&rgba, stored, sizeof rgba);
    return rgba;
}

/* A tile is transposed first and flipped after, so here that is undone the other way round. */
static uint32_t tile_color_at(const struct drawing *drawing, int x, int y)
{
    const struct cel *cel = drawing->cel;
    const struct tileset *set = drawing->tileset;
    int width = (int)set->image.width, height = set->tile_height, bytes = cel->image.item_bytes;
    uint32_t tile = load_little_endian(
        drawing->items + (y / height * cel->image.width + x / width) * bytes, bytes);
    int64_t top = (int64_t)(tile & cel->masks.id) * height;
    int across = tile & cel->masks.flip_x ? width - 1 - x % width : x % width;
    int down = tile & cel->masks.flip_y ? height - 1 - y % height : y % height;
    int column = tile & cel->masks.transpose ? down : across;
    int row = tile & cel->masks.transpose ? across : down;
    if (top >= set->image.height || (top == 0 && set->has_empty_first) || column >= width ||
        row >= height)
        return 0;
    return color_at(drawing, drawing->tiles, (size_t)((top + row) * width + column));
}

/* Where it lies on the canvas. */
static struct rect visible_part(const struct sprite *sprite, const struct cel *cel,
                                const struct tileset *tileset)
{
    enum { PAST_ANY_CANVAS = 1 << 17 };
    int64_t width = cel->image.width * (tileset ? tileset->image.width : 1);
    int64_t height = cel->image.height * (tileset ? tileset->tile_height : 1);
    return rect_intersect((struct rect){cel->x, cel->y,
                                        width < PAST_ANY_CANVAS ? (int)width : PAST_ANY_CANVAS,
                                        height < PAST_ANY_CANVAS ? (int)height : PAST_ANY_CANVAS},
                          (struct rect){0, 0, sprite->width, sprite->height});
}

int64_t cel_cost(const struct sprite *sprite, const struct cel *cel)
{
    struct rect part = visible_part(sprite, cel, tileset_of(sprite, cel));
    int64_t stored = cel->image.width * cel->image.height;
    return rect_is_empty(part) ? 0 : stored > rect_area(part) ? stored : rect_area(part);
}

static void decode_row(uint32_t *row, const struct drawing *drawing, int x, int y, int count)
{
    size_t first = (size_t)(y * drawing->cel->image.width + x);
    for (int i = 0; i < count; i++)
        row[i] = drawing->tileset ? tile_color_at(drawing, x + i, y)
                                  : color_at(drawing, drawing->items, first + (size_t)i);
}

bool cel_draw(struct cel_decoder *decoder, const struct cel *cel,
              const struct sprite_palette *palette, struct canvas canvas, struct diag *diag)
{
    const struct sprite *sprite = decoder->sprite;
    const struct sprite_layer *layer = &sprite->layers[cel->layer];
    struct drawing drawing = {sprite, cel, .tileset = tileset_of(sprite, cel),
                              .palette = palette->colors,
                              .clear_index = layer->is_background ? -1 : sprite->clear_index};
    if (cel->is_tilemap && !find_tiles(decoder, &drawing, diag))
        return false;
    struct rect part = visible_part(sprite, cel, drawing.tileset);
    if (rect_is_empty(part))
        return true;
    if (!decoder->row)
        decoder->row = memory_alloc((size_t)sprite->width, sizeof *decoder->row, diag);
    if (!decoder->row || !(drawing.items = unpack(decoder, &cel->image, &decoder->inflated, diag)))
        return false;
    struct blending blending = {layer->blending.mode,
                                byte_product(cel->opacity, layer->blending.opacity)};
    for (int y = part.y; y < part.y + part.height; y++) {
        decode_row(decoder->row, &drawing, part.x - cel->x, y - cel->y, part.width);
        blend_row(canvas.pixels + canvas.stride * (size_t)y + part.x, decoder->row, part.width,
                  blending);
    }
    return true;
}

void cel_decoder_free(struct cel_decoder *decoder)
{
    for (int i = 0; decoder->tiles && i < decoder->sprite->tileset_count; i++)
        free(decoder->tiles[i].data);
    free(decoder->tiles);
    free(decoder->inflated.data);
    free(decoder->row);
    libdeflate_free_decompressor(decoder->inflater);
}
