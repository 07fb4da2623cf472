#include "job/bake.h"

#include "base/file.h"
#include "image/unpremultiply.h"

static struct row_source *open_map(const struct subject *subject, enum map_role role,
                                   struct diag *diag)
{
    struct row_source *source = codec_open(subject->input->maps[role], diag);
    return source && role == MAP_ALBEDO && subject->is_unpremultiplied ? unpremultiply_open(source, diag)
                                                                    : source;
}

static bool open_maps(struct art_map maps[MAP_ROLE_COUNT], const struct subject *subject,
                      struct diag *diag)
{
    const struct input *input = subject->input;
    for (int role = 0; role < MAP_ROLE_COUNT; role++) {
        if (input->maps[role] && !(maps[role].source = open_map(subject, role, diag))) {
            while (role-- > 0)
                source_close(maps[role].source);
            return false;
        }
    }
    maps[MAP_NORMAL].was_discovered = input->normal_was_discovered;
    maps[MAP_DEPTH].white_is_near = input->depth_is_height;
    return true;
}

bool subject_open(struct subject *subject, const struct input *input, enum subject_use use,
                  struct diag *diag)
{
    struct art_map maps[MAP_ROLE_COUNT] = {0};
    *subject = (struct subject){
        .input = input,
        .is_unpremultiplied = use == SUBJECT_PREVIEWS && input->atlas &&
                           atlas_page_is_premultiplied(input->atlas, input->page),
    };
    if (!open_maps(maps, subject, diag))
        return false;
    subject->width = maps[MAP_ALBEDO].source->width;
    subject->height = maps[MAP_ALBEDO].source->height;
    subject->art = art_open(maps, use != SUBJECT_ONE_BAKE, diag);
    return subject->art != NULL;
}

void subject_close(struct subject *subject)
{
    art_close(subject->art);
    subject->art = NULL;
}

static struct bake bake_of(const struct subject *subject, const struct style *style,
                           const struct layout *layout, const struct run_options *run_options)
{
    return (struct bake){
        .art = subject->art,
        .look = &style->settings.look,
        .files = &style->files,
        .layout = layout,
        .threads = run_options->threads,
        .tile_width = run_options->tile_width,
        .tile_height = run_options->tile_height,
        .times = run_options->times,
    };
}

bool subject_lay_out(const struct subject *subject, const struct style *style,
                     const struct run_options *run_options, struct layout *layout, struct diag *diag)
{
    const struct input *input = subject->input;
    const struct grid_params *grid = &style->settings.grid;
    struct bake bake = bake_of(subject, style, layout, run_options);
    int pad;
    if (!input_layout(layout, input, grid, subject->width, subject->height, diag) ||
        !render_pad(&bake, &pad, diag))
        return false;
    layout->is_premultiplied &= !subject->is_unpremultiplied;
    if (pad == 0)
        return true;
    if (input->atlas)
        return atlas_pad(layout, input->atlas, pad, diag);
    return grid_pad(layout, grid, pad, file_display_name(input->maps[MAP_ALBEDO]), diag);
}

bool subject_bake(const struct subject *subject, const struct style *style,
                  const struct layout *layout, const struct run_options *run_options, FILE *stream,
                  const char *name, struct diag *diag)
{
    struct bake bake = bake_of(subject, style, layout, run_options);
    struct row_sink *sink = codec_create(stream, name, &style->settings.encode, diag);
    bool ok = sink && render_bake(&bake, sink, diag);
    sink_close(sink);
    return ok;
}
