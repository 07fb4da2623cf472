#include "discover/input.h"

#include <string.h>

#include "base/file.h"
#include "base/os/files.h"
#include "base/path.h"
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
    choices->request.camera = camera_params_of(&settings->look.camera);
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

/* A file of one plain image can be read twice. That saves nothing if it is decoded whole. */
static void allow_rereading(const struct document *document, const char *path)
{
    struct row_source *source = document->maps[MAP_ALBEDO].source;
    if (!document->layout.frames && !source->scene && !source->is_decoded_whole &&
        !path_is_dash(path) && file_status(path).type == FILE_REGULAR)
        source->reopen = codec_open;
}

/* One frame's map often has the shape of the whole grid, and would be stretched over it. */
static bool check_frames_match(const struct document *document, const struct document *map,
                               struct diag *diag)
{
    const struct row_source *albedo = document->maps[MAP_ALBEDO].source,
                            *own = map->maps[MAP_ALBEDO].source;
    int count = max_int(document->timeline.frame_count, 1),
        own_count = max_int(map->timeline.frame_count, 1);
    bool is_their_grid = own->width == albedo->width && own->height == albedo->height;
    return own_count == count || (is_their_grid && min_int(count, own_count) == 1) ||
           diag_fail(diag, "%s: has %d %s, but %s has %d; export a map for each frame", own->name,
                     own_count, own_count == 1 ? "frame" : "frames", albedo->name, count);
}

static bool open_map(struct document *document, const struct input *input, enum map_role role,
                     struct diag *diag)
{
    struct read_request request = input->request;
    struct document own;
    if (!input->maps[role])
        return true;
    request.maps = 0;
    request.role = role;
    request.depth = document->maps[MAP_DEPTH].source;
    bool ok = codec_open_document(&own, input->maps[role], &request, diag) &&
              check_frames_match(document, &own, diag);
    if (ok) {
        allow_rereading(&own, input->maps[role]);
        source_close(document->maps[role].source);
        document->maps[role] = (struct map_source){
            .source = own.maps[MAP_ALBEDO].source,
            .was_discovered = role == MAP_NORMAL && input->normal_was_discovered,
            .white_is_near = role == MAP_DEPTH && input->depth_is_height,
            .green_sign = name_parse(input->maps[role]).green_sign,
        };
        own.maps[MAP_ALBEDO].source = NULL;
    }
    document_close(&own);
    return ok;
}

bool input_open_document(struct document *document, struct interlock *interlock,
                         const struct input *input, struct diag *diag)
{
    /* Depth comes first: normals in world space need it to find their camera. */
    if (!codec_open_document(document, input->maps[MAP_ALBEDO], &input->request, diag) ||
        !open_map(document, input, MAP_DEPTH, diag))
        return false;
    for (enum map_role role = MAP_NORMAL; role < MAP_ROLE_COUNT; role++)
        if (role != MAP_DEPTH && !open_map(document, input, role, diag))
            return false;
    allow_rereading(document, input->maps[MAP_ALBEDO]);
    return !input->atlas || atlas_open_page(document, interlock, input->atlas, input->page, diag);
}
