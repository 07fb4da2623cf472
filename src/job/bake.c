#include "job/bake.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "image/unpremultiply.h"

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
    };
}

static bool find_frames(struct layout *layout, const struct opened_input *opened,
                        const struct grid_params *grid, struct diag *diag)
{
    const struct layout *own = &opened->document.layout;
    *layout = *own;
    if (!own->frames)
        return grid_layout(layout, grid, file_display_name(opened->input->maps[MAP_ALBEDO]),
                           opened->width, opened->height, diag);
    layout->frames = memory_alloc((size_t)own->frame_count, sizeof *own->frames, diag);
    return layout->frames &&
           memcpy(layout->frames, own->frames, own->frame_count * sizeof *own->frames);
}

bool opened_lay_out(const struct opened_input *opened, const struct style *style,
                    const struct run_options *run_options, struct layout *layout, struct diag *diag)
{
    const struct input *input = opened->input;
    const struct grid_params *grid = &style->settings.grid;
    struct bake bake = bake_of(opened, style, layout, run_options);
    int pad;
    if (!find_frames(layout, opened, grid, diag) || !render_pad(&bake, &pad, diag))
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
