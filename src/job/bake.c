#include "job/bake.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "discover/nine_patch.h"
#include "image/unpremultiply.h"
#include "render/art.h"
#include "render/survey/survey.h"

bool input_open_for_baking(struct opened_input *opened, const struct input *input,
                           enum open_purpose use, struct diag *diag)
{
    *opened = (struct opened_input){.input = input};
    struct document *document = &opened->document;
    struct row_source **albedo = &document->maps[MAP_ALBEDO].source;
    if (!input_open_document(document, input, diag))
        return false;
    if (use == OPEN_FOR_PREVIEWS && document->layout.is_premultiplied) {
        document->layout.is_premultiplied = false;
        if (!(*albedo = unpremultiply_open(*albedo, diag)))
            return false;
    }
    opened->found = input->found;
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++)
        opened->found |= document->maps[role].source ? map_bit(role) : 0;
    opened->width = (*albedo)->width;
    opened->height = (*albedo)->height;
    opened->art = art_open(document->maps, use != OPEN_FOR_ONE_BAKE, diag);
    memset(document->maps, 0, sizeof document->maps);
    return opened->art != NULL;
}

void opened_close(struct opened_input *opened)
{
    art_close(opened->art);
    opened->art = NULL;
    document_close(&opened->document);
}

static struct bake bake_of(const struct opened_input *opened, const struct style *style,
                           const struct layout *layout, const struct run_options *run_options)
{
    return (struct bake){
        .art = opened->art,
        .look = &style->settings.look,
        .files = &style->files,
        .layout = layout,
        .threads = run_options->threads,
        .tile_width = run_options->tile_width,
        .tile_height = run_options->tile_height,
        .times = run_options->times,
        .guesses = run_options->guesses,
    };
}

static bool find_frames(struct layout *layout, const struct opened_input *opened,
                        const struct grid_params *grid, struct diag *diag)
{
    const struct layout *own = &opened->document.layout;
    *layout = *own;
    if (!own->frames) {
        const char *path = opened->input->maps[MAP_ALBEDO];
        if (!grid_layout(layout, grid, file_display_name(path), opened->width, opened->height,
                         diag))
            return false;
        nine_patch_lay_out(layout, path);
        return true;
    }
    layout->frames = memory_alloc((size_t)own->frame_count, sizeof *own->frames, diag);
    return layout->frames &&
           memcpy(layout->frames, own->frames, own->frame_count * sizeof *own->frames);
}

bool opened_art_kind(const struct opened_input *opened, const struct styles *styles,
                     enum art_kind *kind, struct diag *diag)
{
    struct layout layout = {0};
    *kind = styles->request.art;
    bool ok = styles->count == 1 ||
              (find_frames(&layout, opened, &styles->by_kind[0].settings.grid, diag) &&
               survey_art_kind(opened->art, &layout, opened->found, kind, diag));
    free(layout.frames);
    return ok;
}

static bool check_remainder(const struct opened_input *opened, const struct bake *bake,
                            const struct grid_params *grid, struct diag *diag)
{
    if (opened->document.layout.frames || !grid_has_remainder(grid, opened->width, opened->height))
        return true;
    return art_read_ahead(bake, MAP_ALBEDO, opened->height, diag) &&
           grid_check_remainder(grid, &bake->art->windows[MAP_ALBEDO], art_albedo(bake->art)->name,
                                diag);
}

bool opened_lay_out(const struct opened_input *opened, const struct style *style,
                    const struct run_options *run_options, struct layout *layout, struct diag *diag)
{
    const struct input *input = opened->input;
    const struct grid_params *grid = &style->settings.grid;
    struct bake bake = bake_of(opened, style, layout, run_options);
    int pad;
    if (!find_frames(layout, opened, grid, diag) || !check_remainder(opened, &bake, grid, diag) ||
        !render_pad(&bake, &pad, diag))
        return false;

    if (pad == 0)
        return true;
    if (input->atlas)
        return atlas_pad(layout, input->atlas, pad, diag);
    return grid_pad(layout, grid, pad, file_display_name(input->maps[MAP_ALBEDO]), diag);
}

bool opened_bake(const struct opened_input *opened, const struct style *style,
                 const struct layout *layout, const struct run_options *run_options, FILE *stream,
                 const char *name, struct diag *diag)
{
    struct bake bake = bake_of(opened, style, layout, run_options);
    struct row_sink *sink = codec_create(stream, name, &style->settings.encode, diag);
    bool ok = sink && render_bake(&bake, sink, diag);
    sink_close(sink);
    return ok;
}
