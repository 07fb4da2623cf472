/* A frame is first planned as a list of its cels, and of the groups around them that are composed
 * on their own. That tells what all frames will cost before any is drawn. */
#include "codec/aseprite/flatten.h"

#include <stdlib.h>

#include "base/memory.h"
#include "codec/aseprite/cel.h"

/* Links let a few bytes ask for the same large cel any number of times. */
static const int64_t LIMIT_DRAWN_PIXELS = (int64_t)1 << 31;

enum { LEAST_GROUP_COST = 256 }; /* in pixels, for its canvas */

/* A cel, or a composed group, among those of the composed group around it. */
struct item {
    int group, layer;
    const struct cel *cel; /* NULL for a group */
};

struct flattening {
    const struct sprite *sprite;
    const struct layer_roles *roles;
    enum map_role role;
    struct cel_decoder decoder;
    const struct sprite_palette *palette;
    /* The frame's items by group, each from back to front. */
    struct item items[LIMIT_ASEPRITE_LAYERS];
    int item_count;
    int first_item[LIMIT_ASEPRITE_LAYERS]; /* by group, where it has any */
    int planned_in[LIMIT_ASEPRITE_LAYERS]; /* by group: the last plan that had it */
    int plan_count;
};

static bool is_drawn(const struct flattening *self, int layer)
{
    return layer != NO_LAYER && map_set_has(self->roles->of_layer[layer], self->role);
}

/* A group counts only within the map: one around a map's layers is not part of it. */
static int composed_group_of(const struct flattening *self, int layer)
{
    int parent = self->sprite->layers[layer].parent;
    return self->sprite->composes_groups && is_drawn(self, parent) ? parent : NO_LAYER;
}

/* A z-index moves a cel by that many layers, and just past the one that it lands on. */
static int compare_items(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    int a_z = a->cel ? a->cel->z_index : 0, b_z = b->cel ? b->cel->z_index : 0;
    if (a->group != b->group)
        return a->group - b->group;
    return a->layer + a_z != b->layer + b_z ? a->layer + a_z - b->layer - b_z : a_z - b_z;
}

/* Returns the pixels that drawing it will take. */
static int64_t plan_frame(struct flattening *self, const struct sprite_frame *frame)
{
    const struct sprite *sprite = self->sprite;
    int64_t cost = 0;
    self->item_count = 0;
    self->plan_count++;
    for (size_t i = 0; i < frame->cel_count; i++) {
        const struct cel *cel = &sprite->cels[frame->first_cel + i];
        if (!is_drawn(self, cel->layer))
            continue;
        int group = composed_group_of(self, cel->layer);
        self->items[self->item_count++] = (struct item){group, cel->layer, cel};
        cost += cel_cost(sprite, cel);
        while (group != NO_LAYER && self->planned_in[group] != self->plan_count) {
            int outer = composed_group_of(self, group);
            self->planned_in[group] = self->plan_count;
            self->items[self->item_count++] = (struct item){outer, group, NULL};
            cost += max_int(sprite->width * sprite->height, LEAST_GROUP_COST);
            group = outer;
        }
    }
    return cost;
}

static void order_items(struct flattening *self)
{
    qsort(self->items, (size_t)self->item_count, sizeof *self->items, compare_items);
    for (int i = self->item_count - 1; i >= 0; i--)
        if (self->items[i].group != NO_LAYER)
            self->first_item[self->items[i].group] = i;
}

static bool draw_items(struct flattening *self, int group, struct canvas canvas, struct diag *diag);

// NOLINTNEXTLINE(misc-no-recursion): as deep as groups are nested, which is limited
static bool draw_group(struct flattening *self, int group, struct canvas canvas, struct diag *diag)
{
    const struct sprite *sprite = self->sprite;
    struct bitmap own;
    if ((sprite->layers[group].level + (int64_t)1) * sprite->width * sprite->height >
        LIMIT_IMAGE_PIXELS)
        return diag_fail(diag, "%s: its nested groups are past the limit of 2^28 pixels",
                         sprite->input->name);
    bool ok =
        bitmap_allocate(&own, sprite->width, sprite->height, diag) &&
        draw_items(self, group, (struct canvas){(uint32_t *)own.pixels, (size_t)own.width}, diag);
    for (int y = 0; ok && y < own.height; y++)
        blend_row(canvas.pixels + canvas.stride * (size_t)y, (uint32_t *)bitmap_at(&own, 0, y),
                  own.width, sprite->layers[group].blending);
    free(own.pixels);
    return ok;
}

// NOLINTNEXTLINE(misc-no-recursion)
static bool draw_items(struct flattening *self, int group, struct canvas canvas, struct diag *diag)
{
    for (int i = group == NO_LAYER ? 0 : self->first_item[group];
         i < self->item_count && self->items[i].group == group; i++) {
        const struct item *item = &self->items[i];
        if (!(item->cel ? cel_draw(&self->decoder, item->cel, self->palette, canvas, diag)
                        : draw_group(self, item->layer, canvas, diag)))
            return false;
    }
    return true;
}

/* Under an indexed background, the index that is otherwise clear shows as its colour. */
static void fill_background(const struct flattening *self, struct canvas canvas)
{
    const struct sprite *sprite = self->sprite;
    if (sprite->mode != MODE_INDEXED || sprite->layer_count == 0 ||
        !sprite->layers[0].is_background || !is_drawn(self, 0))
        return;
    for (int y = 0; y < sprite->height; y++)
        for (int x = 0; x < sprite->width; x++)
            canvas.pixels[canvas.stride * (size_t)y + (size_t)x] =
                self->palette->colors[sprite->clear_index];
}

static bool check_cost(struct flattening *self, struct diag *diag)
{
    const struct sprite *sprite = self->sprite;
    int64_t cost = 0;
    for (int i = 0; i < sprite->frame_count && cost <= LIMIT_DRAWN_PIXELS; i++)
        cost += plan_frame(self, &sprite->frames[i]);
    return cost <= LIMIT_DRAWN_PIXELS ||
           diag_fail(diag, "%s: its cels together are past the limit of 2^31 pixels; merge layers",
                     sprite->input->name);
}

bool sprite_flatten(struct bitmap *sheet, const struct sprite *sprite,
                    const struct layer_roles *roles, enum map_role role, struct diag *diag)
{
    struct flattening *self = memory_zeroed(1, sizeof *self, diag);
    if (!self)
        return false;
    self->sprite = self->decoder.sprite = sprite;
    self->roles = roles;
    self->role = role;
    bool ok = check_cost(self, diag);
    for (int i = 0, columns = sheet->width / sprite->width; ok && i < sprite->frame_count; i++) {
        uint8_t *corner =
            bitmap_at(sheet, i % columns * sprite->width, i / columns * sprite->height);
        struct canvas canvas = {(uint32_t *)corner, (size_t)sheet->width};
        self->palette = &sprite->palettes[sprite->frames[i].palette];
        plan_frame(self, &sprite->frames[i]);
        order_items(self);
        fill_background(self, canvas);
        ok = draw_items(self, NO_LAYER, canvas, diag);
    }
    cel_decoder_free(&self->decoder);
    free(self);
    return ok;
}
