#include "job/bake.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "discover/nine_patch.h"
#include "image/scale/layout.h"
#include "image/scale/zoom.h"
#include "image/unpremultiply.h"
#include "preset/print_lengths.h"
#include "render/art.h"
#include "render/shrink/shrink.h"
#include "render/survey/key.h"
#include "render/survey/survey.h"
#include "sheet/pack.h"

bool input_open_for_baking(struct opened_input *opened, const struct input *input,
                           enum open_purpose use, struct diag *diag)
{
    *opened = (struct opened_input){.input = input};
    struct document *document = &opened->document;
    struct row_source **albedo = &document->maps[MAP_ALBEDO].source;
    if (!input_open_document(document, &opened->interlock, input, diag))
        return false;
    if (use == OPEN_FOR_PREVIEWS && document->layout.is_premultiplied) {
        document->layout.is_premultiplied = false;
        if (!(*albedo = unpremultiply_open(*albedo, diag)))
            return false;
    }
    opened->found = input->found;
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++)
        opened->found |= document->maps[role].source ? map_bit(role) : 0;
    opened->tags = (*albedo)->tags;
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
    interlock_free(&opened->interlock);
    opened->interlock = (struct interlock){0};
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

static bool layout_copy(struct layout *copy, const struct layout *layout, struct diag *diag)
{
    *copy = *layout;
    copy->frames = memory_alloc((size_t)layout->frame_count, sizeof *layout->frames, diag);
    return copy->frames &&
           memcpy(copy->frames, layout->frames, layout->frame_count * sizeof *layout->frames);
}

static bool find_frames(struct layout *layout, const struct opened_input *opened,
                        const struct grid_params *grid, struct diag *diag)
{
    const char *path = opened->input->maps[MAP_ALBEDO];
    if (opened->document.layout.frames && !opened->input->atlas && grid_is_set(grid))
        diag_note(diag, "has frames of its own, and the grid is not used");
    if (opened->document.layout.frames)
        return layout_copy(layout, &opened->document.layout, diag);
    if (!grid_layout(layout, grid, file_display_name(path), opened->width, opened->height, diag))
        return false;
    nine_patch_lay_out(layout, path);
    return true;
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

static bool shrink_sheet(struct sheet *sheet, int factor, struct diag *diag)
{
    struct layout small = {0};
    bool ok = key_apply(&sheet->bake, diag) && layout_shrink(&small, &sheet->baked, factor, diag) &&
              (sheet->shrunk = art_shrink(&sheet->bake, &small, diag));
    free(sheet->baked.frames);
    sheet->baked = small;
    sheet->bake.art = sheet->shrunk;
    if (ok)
        timeline_shrink(&sheet->timeline, &small, factor);
    return ok;
}

static bool pad_sheet(struct sheet *sheet, const char *name, struct diag *diag)
{
    const struct opened_input *opened = sheet->opened;
    struct grid_params grid = sheet->style->settings.grid;
    int pad, shrink = sheet->bake.look->frames.shrink;
    if (!render_pad(&sheet->bake, &pad, diag))
        return false;
    if (pad == 0)
        return true;
    if (opened->input->atlas)
        return atlas_pad(&sheet->baked, opened->input->atlas, pad, diag);
    if (opened->document.layout.frames)
        return pack_frames(&sheet->baked, pad, name, diag);
    grid.margin = divide_up(grid.margin, shrink);
    grid.spacing = divide_up(grid.spacing, shrink);
    return grid_pad(&sheet->baked, &grid, pad, name, diag);
}

static bool resolve_print_lengths(struct sheet *sheet, const char *name, struct diag *diag)
{
    const struct look *look = &sheet->style->settings.look;
    double dpi = look->output.dpi > 0
                     ? (double)look->output.dpi / look->output.zoom
                     : metrics_dpi(&art_albedo(sheet->opened->art)->metrics) / look->frames.shrink;
    sheet->in_pixels = sheet->style->settings;
    sheet->bake.look = &sheet->in_pixels.look;
    return print_lengths_resolve(&sheet->in_pixels, dpi, name, diag);
}

bool sheet_lay_out(struct sheet *sheet, const struct opened_input *opened,
                   const struct style *style, const struct run_options *run_options,
                   struct diag *diag)
{
    const struct grid_params *grid = &style->settings.grid;
    const struct look *look = &style->settings.look;
    const char *name = file_display_name(opened->input->maps[MAP_ALBEDO]);
    *sheet =
        (struct sheet){opened, style, .bake = bake_of(opened, style, &sheet->baked, run_options)};
    if (!resolve_print_lengths(sheet, name, diag) ||
        !find_frames(&sheet->baked, opened, grid, diag) ||
        !check_remainder(opened, &sheet->bake, grid, diag) ||
        !timeline_append(&sheet->timeline, &opened->document.timeline, NULL, diag) ||
        (look->frames.shrink > 1 && !shrink_sheet(sheet, look->frames.shrink, diag)) ||
        !pad_sheet(sheet, name, diag) || !layout_copy(&sheet->layout, &sheet->baked, diag) ||
        !layout_zoom(&sheet->layout, look->output.zoom, name, diag))
        return false;
    timeline_zoom(&sheet->timeline, look->output.zoom);
    return true;
}

void sheet_free(struct sheet *sheet)
{
    art_close(sheet->shrunk);
    free(sheet->baked.frames);
    free(sheet->layout.frames);
    timeline_free(&sheet->timeline);
}

bool sheet_guess(const struct sheet *sheet, struct diag *diag)
{
    return survey_guesses(&sheet->bake, diag);
}

/* Takes over the sink. NULL, from making it, is a failure. */
static bool bake_into(const struct sheet *sheet, struct row_sink *sink, const char *name,
                      struct diag *diag)
{
    sink = zoom_sink_create(sink, sheet->bake.look->output.zoom, name, diag);
    bool ok = sink && render_bake(&sheet->bake, sink, diag);
    sink_close(sink);
    return ok;
}

bool sheet_bake(const struct sheet *sheet, FILE *stream, const char *name, struct diag *diag)
{
    const struct interlock *interlock = &sheet->opened->interlock;
    struct row_sink *sink = codec_create(stream, name, &sheet->style->settings.encode, diag);
    if (sink && interlock->owners && !sheet->baked.pad && !sheet->shrunk &&
        sheet->bake.look->output.zoom == 1)
        sink = interlock_restore(interlock, sink, diag);
    return bake_into(sheet, sink, name, diag);
}

bool sheet_bake_bitmap(const struct sheet *sheet, struct bitmap *bitmap, struct diag *diag)
{
    return sheet_bake_with_facts(sheet, bitmap, NULL, diag);
}

bool sheet_bake_with_facts(const struct sheet *sheet, struct bitmap *bitmap,
                           struct bitmap_facts *facts, struct diag *diag)
{
    bool keeps_alpha = sheet->style->settings.encode.format != IMAGE_JPEG;
    return bake_into(sheet,
                     bitmap_sink_report(bitmap_sink_create(bitmap, keeps_alpha, diag), facts),
                     file_display_name(sheet->opened->input->maps[MAP_ALBEDO]), diag);
}
