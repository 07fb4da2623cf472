/* The inside of `struct art`: each map's source, and its rows so far. */
#pragma once

#include "render/render.h"

struct art {
    struct map_source maps[MAP_ROLE_COUNT];
    struct row_window windows[MAP_ROLE_COUNT];
    struct arena arena; /* for their rows */
    bool reusable;
    /* What src/render/survey/ has found and done. */
    struct guess basis, is_on_magenta;
    uint32_t key; /* the colour that is made clear in the albedo, as an opaque pixel; or 0 */
};

/* Decodes a map up to row `end`, ahead of the bake, which goes on from there. */
bool art_read_ahead(const struct bake *bake, enum map_role role, int end, struct diag *diag);

/* Adds the node that decodes the rest of a map. */
struct node *art_add_map(struct art *art, enum map_role role, struct pipeline *pipeline);

/* Decodes all maps to their ends, side by side. */
bool art_read_all(const struct bake *bake, int threads, struct diag *diag);

INLINE struct row_source *art_albedo(const struct art *art)
{
    return art->maps[MAP_ALBEDO].source;
}

INLINE map_set art_map_set(const struct art *art)
{
    map_set maps = 0;
    for (enum map_role role = 0; role < MAP_ROLE_COUNT; role++)
        maps |= art->maps[role].source ? map_bit(role) : 0;
    return maps;
}
