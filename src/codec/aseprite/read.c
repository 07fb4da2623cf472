#include <stdlib.h>

#include "base/memory.h"
#include "codec/aseprite/aseprite.h"
#include "codec/aseprite/flatten.h"
#include "codec/color_tags.h"
#include "image/rgba8.h"

/* One frame with nothing said about it is a plain image, which a grid may cut. */
static bool list_frames(struct document *document, const struct sprite *sprite, struct diag *diag)
{
    struct timeline *timeline = &document->timeline;
    if (sprite->frame_count == 1 && timeline->tag_count == 0 && timeline->slice_count == 0)
        return true;
    if (!layout_make_grid(&document->layout, sprite->width, sprite->height, sprite->frame_count,
                          sprite->input->name, diag))
        return false;
    for (int i = 0; i < sprite->frame_count; i++) {
        struct listed_frame listed = {document->layout.frames[i], i,
                                      .milliseconds = sprite->frames[i].milliseconds};
        if (!timeline_add_frame(timeline, listed, diag))
            return false;
    }
    return true;
}

/* A flattened sheet, with what the file says about its colours. */
struct sheet_source {
    struct row_source source;
    struct row_source *pixels;
    struct color_tags tags;
    struct palette palette;
};

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    struct row_source *pixels = ((struct sheet_source *)source)->pixels;
    pixels->format = source->format;
    return pixels->read(pixels, rows, count, diag);
}

static void close_source(struct row_source *source)
{
    struct sheet_source *self = (struct sheet_source *)source;
    source_close(self->pixels);
    color_tags_free(&self->tags);
    free(self);
}

static void copy_palette(struct palette *palette, const struct sprite *sprite)
{
    const struct sprite_palette *first = &sprite->palettes[0];
    bool has_background = sprite->layer_count > 0 && sprite->layers[0].is_background;
    palette->count = first->count;
    for (int i = 0; i < first->count; i++) {
        memcpy(palette->colors[i], &first->colors[i], sizeof *palette->colors);
        palette->is_clear[i] =
            !is_visible(first->colors[i]) || (i == sprite->clear_index && !has_background);
    }
}

static bool describe(struct sheet_source *self, const struct sprite *sprite, bool is_opaque,
                     struct diag *diag)
{
    struct row_source *source = &self->source;
    *source = *self->pixels;
    source->read = read_rows;
    source->close = close_source;
    source->has_alpha = !is_opaque;
    source->tags = &self->tags;
    if (sprite->mode == MODE_INDEXED) {
        copy_palette(&self->palette, sprite);
        source->palette = &self->palette;
    }
    if (sprite->pixel_width && sprite->pixel_height && sprite->pixel_width != sprite->pixel_height)
        source->metrics =
            (struct image_metrics){{sprite->pixel_height, sprite->pixel_width}, .is_ratio = true};
    return color_tags_add_profile(&self->tags, sprite->profile, sprite->profile_size, diag);
}

static struct row_source *open_map(const struct layout *layout, const struct sprite *sprite,
                                   const struct layer_roles *roles, enum map_role role,
                                   struct diag *diag)
{
    struct bitmap sheet = {0};
    struct sheet_source *self = memory_zeroed(1, sizeof *self, diag);
    if (!self)
        return NULL;
    if (bitmap_allocate(&sheet, layout->frames ? layout->width : sprite->width,
                        layout->frames ? layout->height : sprite->height, diag) &&
        sprite_flatten(&sheet, sprite, roles, role, diag)) {
        bool is_opaque = all_are_opaque((const uint32_t *)sheet.pixels, sheet.width * sheet.height);
        self->pixels = bitmap_open(&sheet, sprite->input->name, diag);
        if (self->pixels && describe(self, sprite, is_opaque, diag))
            return &self->source;
    }
    free(sheet.pixels);
    close_source(&self->source);
    return NULL;
}

static bool open_maps(struct document *document, const struct sprite *sprite,
                      const struct read_request *request, struct diag *diag)
{
    struct layer_roles roles;
    if (!roles_assign(&roles, sprite, request, diag))
        return false;
    enum map_role picture = map_set_has(roles.maps, request->role) ? request->role : MAP_ALBEDO;
    for (enum map_role role = MAP_ALBEDO; role < MAP_ROLE_COUNT; role++) {
        if (role != MAP_ALBEDO && !map_set_has(roles.maps & request->maps, role))
            continue;
        document->maps[role] = (struct map_source){
            open_map(&document->layout, sprite, &roles, role == MAP_ALBEDO ? picture : role, diag),
            .was_discovered = role == MAP_NORMAL && !request->layers[role],
            .white_is_near = role == MAP_DEPTH && roles.depth_is_height,
        };
        if (!document->maps[role].source)
            return false;
    }
    return true;
}

bool aseprite_read_document(struct document *document, struct byte_input *input,
                            const struct read_request *request, struct diag *diag)
{
    struct sprite sprite = {0};
    bool ok = sprite_read(&sprite, input, &document->timeline, diag) &&
              list_frames(document, &sprite, diag) && open_maps(document, &sprite, request, diag);
    if (ok)
        input_drain(input);
    sprite_free(&sprite);
    input_close(input);
    return ok;
}
