/* Atlas files: Aseprite and TexturePacker JSON, Adobe Animate's spritemaps, libGDX .atlas, and
 * Sparrow XML. */
#pragma once

#include <stdio.h>

#include "base/diag.h"
#include "image/timeline.h"

struct atlas;

/* Whether the name ends in .json, .atlas, .atlas.txt, .pack or .xml, in any letter case. */
bool atlas_has_extension(const char *path);

/* The usual one of those for the format that an atlas has. */
const char *atlas_usual_extension(const struct atlas *atlas);

/* Reads an atlas, told by its content. On failure, *is_other_file tells a file that does not set
 * out to be an atlas, such as a preset, from a malformed one. */
struct atlas *atlas_read(const char *path, bool *is_other_file, struct diag *diag);

/* Accepts NULL. */
void atlas_free(struct atlas *atlas);

int atlas_page_count(const struct atlas *atlas);

bool atlas_page_is_premultiplied(const struct atlas *atlas, int page);

/* Atlases come from systems that ignore letter case. `find` gives the one file beside `neighbour`
 * that has `name` in any case, as it is spelled on disk, or NULL. */
struct name_index {
    const char *(*find)(void *context, const char *neighbour, const char *name, struct diag *diag);
    void *context;
};

/* The path of a page's image, to be freed: where the atlas says, else beside it by its last name,
 * else, for an only page, by the atlas's own stem. An error if it is in none of these places. */
char *atlas_find_page(const struct atlas *atlas, int page, const struct name_index *index,
                      struct diag *diag);

/* Lays out a page whose image has this size. Frames that share a rectangle become one, the first.
 * Others may overlap; see interlock.h. Their names live as long as the atlas. The frames are to be
 * freed after a failure too. */
bool atlas_layout(struct layout *layout, const struct atlas *atlas, int page, int width, int height,
                  struct diag *diag);

enum { ALL_PAGES = -1 };

/* Adds a page's frames, durations and animations to an empty timeline. Where the file states no
 * animations, numbered names make them, as libGDX's index does. The frames are in the file's order,
 * except that each animation's are brought together. With ALL_PAGES, `index` counts on through the
 * pages' layouts. */
bool atlas_timeline(struct timeline *timeline, const struct atlas *atlas, int page,
                    struct diag *diag);

/* Grows each frame of a page's layout by `pad`, and packs them anew. */
bool atlas_pad(struct layout *layout, const struct atlas *atlas, int pad, struct diag *diag);

/* The path of the Spine skeleton beside the atlas, which changes how it is baked, or NULL. */
const char *atlas_skeleton(const struct atlas *atlas);

struct baked_page {
    const char *image_name;      /* what the written atlas calls the page */
    const struct layout *layout; /* NULL leaves the page out */
};

struct atlas_output {
    const struct baked_page *pages; /* one for each of the atlas's, and not all left out */
    bool is_premultiplied;
    /* For each other file that the atlas names, such as a normal map or a further atlas: what the
     * written atlas must call it or its output, or NULL if nothing will be there. May be NULL. */
    const char *(*name_of)(void *context, const char *path, struct diag *diag);
    void *context;
};

/* Writes the atlas for its baked pages, with every other field kept. The atlas itself stays as it
 * was read. Errors of the stream are left for whoever closes it. */
bool atlas_write(const struct atlas *atlas, const struct atlas_output *output, FILE *stream,
                 struct diag *diag);
