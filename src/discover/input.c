#include "discover/input.h"

#include <string.h>

#include "base/file.h"
#include "discover/name.h"

bool input_has_image_extension(const char *path)
{
    return name_parse(path).kind == NAME_IMAGE;
}

bool input_choice_is_file(const char *choice)
{
    return choice && strcmp(choice, "none") != 0;
}

void input_choices_add(struct input_choices *choices, const struct settings *settings)
{
    for (int has_normal = 0; has_normal < 2; has_normal++)
        for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++)
            choices->uses[has_normal][role] |= render_uses_map(&settings->look, role, has_normal);
    choices->has_grid |= grid_is_set(&settings->grid);
}

bool input_layout(struct layout *layout, const struct input *input, const struct grid_params *grid,
                  int width, int height, struct diag *diag)
{
    *layout = (struct layout){0};
    if (input->atlas)
        return atlas_layout(layout, input->atlas, input->page, width, height, diag);
    return grid_layout(layout, grid, file_display_name(input->maps[MAP_ALBEDO]), width, height,
                       diag);
}

bool input_open_document(struct document *document, const struct input *input, struct diag *diag)
{
    if (!codec_open_document(document, input->maps[MAP_ALBEDO],
                             &(struct read_request){.maps = ALL_MAPS}, diag))
        return false;
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++) {
        if (!input->maps[role])
            continue;
        source_close(document->maps[role].source);
        document->maps[role] = (struct map_source){
            .source = codec_open(input->maps[role], diag),
            .was_discovered = role == MAP_NORMAL && input->normal_was_discovered,
            .white_is_near = role == MAP_DEPTH && input->depth_is_height,
        };
        if (!document->maps[role].source)
            return false;
    }
    const struct row_source *albedo = document->maps[MAP_ALBEDO].source;
    return !input->atlas || (atlas_layout(&document->layout, input->atlas, input->page,
                                          albedo->width, albedo->height, diag) &&
                             atlas_timeline(&document->timeline, input->atlas, input->page, diag));
}
