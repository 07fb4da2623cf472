#include "codec/aseprite/roles.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

/* Beside the roles' own names. No more than a whole name counts: "eyes normal" is a face's. */
static const struct {
    const char *word;
    enum map_role role;
} synonyms[] = {
    {"normals", MAP_NORMAL},
    {"height", MAP_DEPTH},
    {"emissive", MAP_EMISSION},
    {"ao", MAP_OCCLUSION},
    {"ambient occlusion", MAP_OCCLUSION},
};

/* In any letter case, and with or without "map" after it. */
static bool is_called(const char *name, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(name, word, length) != 0)
        return false;
    const char *rest = name + length;
    return !*rest || strcasecmp(rest + (strchr(" _-", *rest) != NULL), "map") == 0;
}

static bool is_called_after(const char *name, enum map_role role)
{
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (synonyms[i].role == role && is_called(name, synonyms[i].word))
            return true;
    return role != MAP_ALBEDO && is_called(name, map_role_names[role]);
}

/* A path is a layer's name, after those of any of its groups, as in "head/eyes". */
static bool is_at_path(const struct sprite *sprite, int number, const char *path)
{
    for (size_t end = strlen(path); number != NO_LAYER; number = sprite->layers[number].parent) {
        const char *name = sprite->layers[number].name;
        size_t length = strlen(name);
        if (length > end || strncasecmp(path + end - length, name, length) != 0)
            return false;
        end -= length;
        if (end == 0)
            return true;
        if (path[--end] != '/')
            return false;
    }
    return false;
}

static bool refuse_name(const struct sprite *sprite, const char *path, struct diag *diag)
{
    char names[DIAG_ERROR_BYTES / 2] = " none";
    size_t length = 0;
    for (int i = sprite->layer_count - 1; i >= 0 && length < sizeof names; i--)
        length += (size_t)snprintf(names + length, sizeof names - length, "%s \"%s\"",
                                   length ? "," : "", sprite->layers[i].name);
    return diag_fail(diag, "%s: has no layer \"%s\"; its layers are%s%s", sprite->input->name, path,
                     names, length < sizeof names ? "" : "...");
}

/* What is known of each layer, or passed down from its group. */
struct marks {
    map_set picked[LIMIT_ASEPRITE_LAYERS];
    bool is_in_hidden[LIMIT_ASEPRITE_LAYERS];
};

/* Marks the layers that stand for a role, and returns whether there is any. One in a hidden group,
 * such as the normals of a hat that is taken off, is only drawn if there is no other. */
static bool pick(struct marks *marks, struct layer_roles *roles, const struct sprite *sprite,
                 enum map_role role, const char *path)
{
    bool is_found[2] = {false, false};
    for (int i = 0; i < sprite->layer_count; i++) {
        const char *name = sprite->layers[i].name;
        bool is_wanted = path ? is_at_path(sprite, i, path) : is_called_after(name, role);
        if (is_wanted || is_called_after(name, role))
            marks->picked[i] |= map_bit(role);
        if (is_wanted)
            roles->of_layer[i] |= map_bit(role);
        is_found[marks->is_in_hidden[i]] |= is_wanted;
        roles->depth_is_height |= is_wanted && role == MAP_DEPTH && is_called(name, "height");
    }
    for (int i = 0; is_found[false] && i < sprite->layer_count; i++)
        if (marks->is_in_hidden[i])
            roles->of_layer[i] &= ~map_bit(role);
    return is_found[false] || is_found[true];
}

/* A visible layer that is not picked for a map of its own is drawn wherever its group is. Returns
 * whether the albedo has a layer. */
static bool inherit(struct layer_roles *roles, const struct marks *marks,
                    const struct sprite *sprite, map_set top)
{
    bool has_albedo = false;
    for (int i = 0; i < sprite->layer_count; i++) {
        const struct sprite_layer *layer = &sprite->layers[i];
        if (layer->is_visible && !layer->is_reference && !marks->picked[i])
            roles->of_layer[i] = layer->parent == NO_LAYER ? top : roles->of_layer[layer->parent];
        has_albedo |= layer->kind != LAYER_OF_LAYERS && map_set_has(roles->of_layer[i], MAP_ALBEDO);
    }
    return has_albedo;
}

bool roles_assign(struct layer_roles *roles, const struct sprite *sprite,
                  const struct read_request *request, struct diag *diag)
{
    struct marks marks = {0};
    *roles = (struct layer_roles){.maps = map_bit(MAP_ALBEDO)};
    for (int i = 0; i < sprite->layer_count; i++) {
        int parent = sprite->layers[i].parent;
        marks.is_in_hidden[i] = parent != NO_LAYER &&
                                (marks.is_in_hidden[parent] || !sprite->layers[parent].is_visible);
    }
    for (enum map_role role = MAP_ALBEDO; role < MAP_ROLE_COUNT; role++) {
        bool is_asked = request->role == MAP_ALBEDO || request->role == role;
        const char *path = is_asked ? request->layers[role] : NULL;
        if (path && strcmp(path, "none") == 0)
            continue;
        if (pick(&marks, roles, sprite, role, path))
            roles->maps |= map_bit(role);
        else if (path)
            return refuse_name(sprite, path, diag);
    }
    const char *albedo = request->role == MAP_ALBEDO ? request->layers[MAP_ALBEDO] : NULL;
    if (!inherit(roles, &marks, sprite, albedo ? 0 : map_bit(MAP_ALBEDO)) && !albedo &&
        request->role == MAP_ALBEDO && roles->maps != map_bit(MAP_ALBEDO)) {
        /* With nothing else to show, the layers are the picture, whatever they are called. */
        *roles = (struct layer_roles){.maps = map_bit(MAP_ALBEDO)};
        memset(marks.picked, 0, sizeof marks.picked);
        inherit(roles, &marks, sprite, map_bit(MAP_ALBEDO));
    }
    return true;
}
