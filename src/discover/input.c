#include "discover/input.h"

#include <string.h>

#include "base/file.h"
#include "discover/name.h"

const char *const map_role_names[MAP_ROLE_COUNT] = {
    [MAP_ALBEDO] = "albedo",     [MAP_NORMAL] = "normal",       [MAP_DEPTH] = "depth",
    [MAP_EMISSION] = "emission", [MAP_OCCLUSION] = "occlusion", [MAP_SPECULAR] = "specular",
    [MAP_MATERIAL] = "material",
};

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
