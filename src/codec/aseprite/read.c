#include <stdlib.h>

#include "codec/aseprite/aseprite.h"
#include "codec/aseprite/flatten.h"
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
                                      sprite->frames[i].milliseconds};
        if (!timeline_add_frame(timeline, listed, diag))
            return false;
    }
    return true;
}

static struct row_source *open_map(const struct layout *layout, const struct sprite *sprite,
                                   const struct layer_roles *roles, enum map_role role,
                                   struct diag *diag)
{
    struct bitmap sheet;
    if (!bitmap_allocate(&sheet, layout->frames ? layout->width : sprite->width,
                         layout->frames ? layout->height : sprite->height, diag) ||
        !sprite_flatten(&sheet, sprite, roles, role, diag)) {
        free(sheet.pixels);
        return NULL;
    }
    bool is_opaque = all_are_opaque((const uint32_t *)sheet.pixels, sheet.width * sheet.height);
    struct row_source *source = bitmap_open(&sheet, sprite->input->name, diag);
    if (!source)
        return NULL;
    source->has_alpha = !is_opaque;
    if (sprite->pixel_width && sprite->pixel_height && sprite->pixel_width != sprite->pixel_height)
        source->metrics =
            (struct image_metrics){{sprite->pixel_height, sprite->pixel_width}, .is_ratio = true};
    return source;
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
