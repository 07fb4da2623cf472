/* What a file's name says about it.
 *
 * An albedo and its maps share a base name, which is the stem without the suffix of a role:
 * walk_001.png, walk_001_n.png and walk_diffuse_001.png all have the base name walk_001,
 * and hero_n@2x.png has hero@2x. */
#pragma once

#include <limits.h>

#include "render/render.h"

enum name_kind {
    NAME_OTHER,
    NAME_IMAGE,
    NAME_FOREIGN_IMAGE, /* of a format that we neither read nor write */
    NAME_ATLAS,
};

struct suffix {
    const char *text;
    int length;
    enum map_role role; /* MAP_ROLE_COUNT for a compass point that is no role */
    bool is_height;
    bool hints_at_compass;
    bool needs_proof; /* it marks a map only if the file holds normals */
};

struct name {
    const char *text;
    enum name_kind kind;
    int stem_length;             /* up to the extension, which for an atlas may be .atlas.txt */
    const struct suffix *suffix; /* of an image, or NULL */
    int base_length;             /* what stands before the suffix and its separator */
    int tail_at;                 /* where it goes on after that, with a frame number or a size */
    int green_sign;              /* 1 if it says OpenGL, -1 if DirectX */
};

enum name_key { KEY_STEM, KEY_BASE, KEY_COUNT };
enum { KEY_BYTES = NAME_MAX + 1 };

/* Of the last name in `path`, which must outlive the result. */
struct name name_parse(const char *path);

/* Returns `key`. Only a name with a suffix has a base name. */
char *name_key(const struct name *name, enum name_key which, char key[KEY_BYTES]);
