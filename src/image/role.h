/* What an image stands for. */
#pragma once

#include "base/common.h"

enum map_role {
    MAP_ALBEDO,
    MAP_NORMAL,
    MAP_DEPTH,
    MAP_EMISSION,
    MAP_OCCLUSION,
    MAP_SPECULAR,
    MAP_MATERIAL,
    MAP_ROLE_COUNT,
};

/* "albedo", "normal" and so on. */
extern const char *const map_role_names[MAP_ROLE_COUNT];

typedef unsigned map_set;

enum { ALL_MAPS = (1 << MAP_ROLE_COUNT) - 1 };

INLINE map_set map_bit(enum map_role role)
{
    return 1u << role;
}

INLINE bool map_set_has(map_set maps, enum map_role role)
{
    return maps & map_bit(role);
}
