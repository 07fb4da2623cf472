/* An image, with the maps and the frames that belong to it. */
#pragma once

#include "preset/preset.h"
#include "render/render.h"
#include "sheet/atlas.h"
#include "sheet/interlock.h"

/* Whether the name ends in .png, .jpg or .jpeg, in any letter case. */
bool input_has_image_extension(const char *path);

struct input_choices {
    const char *maps[MAP_ROLE_COUNT]; /* a path, "none", or NULL to look for one */
    const char *atlas;                /* likewise */
    struct read_request request;      /* but for its maps */
    bool no_discover;

    bool uses[2][MAP_ROLE_COUNT]; /* without a normal map, and with one */
    bool tells_art_kind;          /* which takes knowing whether it has normals or depth */
    bool has_grid;                /* then no atlas is looked for */
};

/* Whether such a choice is a path. */
bool input_choice_is_file(const char *choice);

/* Call it for each of the settings that inputs will be baked under: other maps are left alone.
 * With no call, only frames are found, and has_grid is the caller's to set. */
void input_choices_add(struct input_choices *choices, const struct settings *settings);

/* Its strings and its atlas live as long as the finder that filled it in. */
struct input {
    const char *maps[MAP_ROLE_COUNT]; /* paths, or NULL; MAP_ALBEDO is the image itself */
    bool normal_was_discovered;
    bool was_searched; /* its folder was, for a map or an atlas */
    map_set found;     /* the maps that it has, used or not, as far as they were looked for */

    bool depth_is_height;
    const struct atlas *atlas; /* or NULL */
    const char *atlas_path;
    int page;
    struct read_request request;
};

/* Remembers the folders and atlas files that it has read. For one thread at a time. */
struct finder;

struct finder *finder_new(struct diag *diag);

/* Accepts NULL. */
void finder_free(struct finder *finder);

/* `path` is an image, or an atlas file with one page. */
bool finder_find(struct finder *finder, const char *path, const struct input_choices *choices,
                 struct input *input, struct diag *diag);

/* The frames of an input of this size: its atlas's, else the grid's. Free layout->frames. */
bool input_layout(struct layout *layout, const struct input *input, const struct grid_params *grid,
                  int width, int height, struct diag *diag);

/* Opens the image, and adds the maps and the atlas's frames that were found for it. Close the
 * document even if this fails. */
bool input_open_document(struct document *document, struct interlock *interlock,
                         const struct input *input, struct diag *diag);
