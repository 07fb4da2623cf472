#include "codec/exr/layers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

enum { MOST_NAMES = 8, NO_RANK = 2 * MOST_NAMES, LISTING_BYTES = 1024 };

/* The best first. Blender wrote the short ones until version 5. */
static const char *const pass_names[PASS_COUNT][MOST_NAMES] = {
    [PASS_LIT] = {"Combined", "RGB", "RGBA", "beauty", "Image", "color"},
    [PASS_DIFFUSE] = {"DiffCol", "Diffuse Color", "albedo"},
    [PASS_NORMAL] = {"Normal", "N", "normals"},
    [PASS_DEPTH] = {"Depth", "Z"},
    [PASS_EMISSION] = {"Emit", "Emission"},
    [PASS_OCCLUSION] = {"AO", "Ambient Occlusion"},
    [PASS_MATERIAL] = {"CryptoMaterial00", "crypto_material00", "CryptoObject00", "crypto_object00",
                       "IndexMA", "Material Index", "IndexOB", "Object Index"},
    [PASS_OBJECT] = {"IndexOB", "Object Index"},
};

enum exr_pass exr_pass_of(enum map_role role)
{
    static const enum exr_pass passes[MAP_ROLE_COUNT] = {
        [MAP_ALBEDO] = PASS_DIFFUSE,      [MAP_NORMAL] = PASS_NORMAL,
        [MAP_DEPTH] = PASS_DEPTH,         [MAP_EMISSION] = PASS_EMISSION,
        [MAP_OCCLUSION] = PASS_OCCLUSION, [MAP_SPECULAR] = PASS_SPECULAR,
        [MAP_MATERIAL] = PASS_MATERIAL,
    };
    return passes[role];
}

bool exr_layer_is_cryptomatte(const struct exr_layer *layer)
{
    return strncasecmp(layer->name + layer->pass_at, "crypto", strlen("crypto")) == 0;
}

/* -1 for a name that is not one of the usual letters. */
static int slot_of(const char *letter)
{
    static const char letters[] = "RGBArgbaXYZWxyzw";
    const char *found = letter[0] && !letter[1] ? strchr(letters, letter[0]) : NULL;
    return found ? (int)(found - letters) % SLOT_COUNT : strcmp(letter, "V") == 0 ? 0 : -1;
}

static bool has_channel(const struct exr_part *part, const char *name)
{
    for (int i = 0; i < part->channels->num_channels; i++)
        if (strcmp(part->channels->entries[i].name.str, name) == 0)
            return true;
    return false;
}

/* Finds or adds the layer of this part whose name is the first `length` bytes of `name`. */
static struct exr_layer *layer_named(struct exr_layers *layers, int part, const char *name,
                                     size_t length, struct diag *diag)
{
    for (size_t i = layers->count; i-- > 0 && layers->all[i].part == part;)
        if (strncmp(layers->all[i].name, name, length) == 0 && !layers->all[i].name[length])
            return &layers->all[i];
    const char *own =
        string_list_take(&layers->names, memory_printf(diag, "%.*s", (int)length, name), diag);
    if (!own || !memory_reserve(&layers->all, &layers->capacity, layers->count + 1,
                                sizeof *layers->all, diag))
        return NULL;
    const char *dot = strrchr(own, '.');
    layers->all[layers->count] = (struct exr_layer){
        .name = own, .pass_at = dot ? dot + 1 - own : 0, .part = part, .slots = {-1, -1, -1, -1}};
    return &layers->all[layers->count++];
}

/* Plain channels take their part's name, but a Z beside a picture is a layer of its own. */
static bool add_channel(struct exr_layers *layers, const struct exr_file *file, int part_index,
                        int index, struct diag *diag)
{
    const struct exr_part *part = &file->parts[part_index];
    const char *name = part->channels->entries[index].name.str, *dot = strrchr(name, '.');
    int slot = slot_of(dot ? dot + 1 : name);
    bool is_plain = !dot && slot >= 0 && (strcasecmp(name, "Z") != 0 || has_channel(part, "X"));
    if (is_plain)
        name = file->part_count > 1 && part->name ? part->name : "RGB";
    size_t length = dot && slot >= 0 ? (size_t)(dot - name) : strlen(name);
    struct exr_layer *layer = layer_named(layers, part_index, name, length, diag);
    if (!layer)
        return false;
    layer->is_plain |= is_plain;
    if (layer->slots[max_int(slot, 0)] < 0)
        layer->slots[max_int(slot, 0)] = index;
    return true;
}

static bool list_layers(struct exr_layers *layers, const struct exr_file *file, struct diag *diag)
{
    for (int part = 0; part < file->part_count; part++) {
        int count =
            exr_part_is_deep(&file->parts[part]) ? 0 : file->parts[part].channels->num_channels;
        for (int i = 0; i < count; i++)
            if (!add_channel(layers, file, part, i, diag))
                return false;
    }
    return layers->count > 0 ||
           diag_fail(diag, "%s: holds deep data, with many samples a pixel; flatten it first",
                     file->input->name);
}

static int value_count(const struct exr_layer *layer)
{
    return (layer->slots[0] >= 0) + (layer->slots[1] >= 0) + (layer->slots[2] >= 0);
}

static bool can_be(const struct exr_layer *layer, enum exr_pass pass)
{
    return value_count(layer) >= (pass == PASS_NORMAL ? 3 : 1);
}

/* Lower is better. A name that only ends in the pass's, as shot_normal does, comes last. */
static int rank_as(const struct exr_layer *layer, enum exr_pass pass)
{
    const char *name = layer->name + layer->pass_at, *tail = strrchr(name, '_');
    int rank = NO_RANK;
    for (int i = 0; can_be(layer, pass) && i < MOST_NAMES && pass_names[pass][i]; i++) {
        if (strcasecmp(name, pass_names[pass][i]) == 0)
            return i;
        if (tail && strlen(tail) > 2 && strcasecmp(tail + 1, pass_names[pass][i]) == 0)
            rank = MOST_NAMES + i;
    }
    return rank;
}

static bool share_view_layer(const struct exr_layer *a, const struct exr_layer *b)
{
    return a->pass_at == b->pass_at && strncmp(a->name, b->name, a->pass_at) == 0;
}

/* Passes of two view layers never mix, but a layer that names none goes with any. */
static const struct exr_layer *find_pass(const struct exr_layers *layers,
                                         const struct exr_layer *view, enum exr_pass pass)
{
    const struct exr_layer *best = NULL;
    int best_rank = 2 * NO_RANK;
    for (const struct exr_layer *layer = layers->all; layer < layers->all + layers->count;
         layer++) {
        bool is_own = share_view_layer(layer, view);
        int rank = is_own || !layer->pass_at || !view->pass_at ? rank_as(layer, pass) : NO_RANK;
        if (rank < NO_RANK && rank + (is_own ? 0 : NO_RANK) < best_rank) {
            best = layer;
            best_rank = rank + (is_own ? 0 : NO_RANK);
        }
    }
    return best;
}

/* The set of passes that it could be, with a higher bit for one that matters more. */
static unsigned passes_of(const struct exr_layer *layer)
{
    unsigned passes = 0;
    for (enum exr_pass pass = 0; pass < PASS_COUNT; pass++)
        passes = passes << 1 | (rank_as(layer, pass) < NO_RANK);
    return passes;
}

/* A layer of the view layer that has the most to offer; among equals, of Blender's first one. */
static const struct exr_layer *choose_view(const struct exr_layers *layers, bool *has_rival,
                                           struct diag *diag)
{
    unsigned *passes = memory_alloc(layers->count, sizeof *passes, diag), best_score = 0;
    const struct exr_layer *best = passes ? layers->all : NULL;
    int pictures = 0;
    for (size_t i = 0; passes && i < layers->count; i++)
        passes[i] = passes_of(&layers->all[i]);
    for (size_t i = 0; passes && i < layers->count; i++) {
        const struct exr_layer *layer = &layers->all[i];
        unsigned score = 0;
        for (size_t j = 0; passes[i] && j < layers->count; j++)
            score |= passes[j] && share_view_layer(layer, &layers->all[j]) ? passes[j] : 0;
        score = score << 1 | (strncmp(layer->name, "ViewLayer.", strlen("ViewLayer.")) == 0);
        pictures += strcmp(layer->name + layer->pass_at, "Combined") == 0 &&
                    strcmp(layer->name, "Composite.Combined") != 0;
        best = score > best_score ? layer : best;
        best_score = score > best_score ? score : best_score;
    }
    *has_rival = pictures > 1;
    free(passes);
    return best;
}

static const char *listing(const struct exr_layers *layers, char text[LISTING_BYTES])
{
    int length = 0;
    for (size_t i = 0; i < layers->count && length < LISTING_BYTES; i++)
        length += snprintf(text + length, (size_t)(LISTING_BYTES - length), "%s%.64s",
                           i ? ", " : "", layers->all[i].name);
    if (length >= LISTING_BYTES)
        memcpy(text + LISTING_BYTES - sizeof "...", "...", sizeof "...");
    return text;
}

/* --layer names a layer in full, a pass of the view layer, or a view layer. */
static const struct exr_layer *find_named(const struct exr_layers *layers,
                                          const struct exr_layer *view, enum exr_pass pass,
                                          const char *name)
{
    const struct exr_layer *found = NULL;
    size_t length = strlen(name);
    for (const struct exr_layer *layer = layers->all; layer < layers->all + layers->count;
         layer++) {
        const char *own = layer->name + layer->pass_at;
        bool is_pass = strcasecmp(own, name) == 0 ||
                       (strncasecmp(own, name, length) == 0 && strcmp(own + length, "00") == 0);
        if (strcasecmp(layer->name, name) == 0)
            return layer;
        if (is_pass && (!found || share_view_layer(layer, view)))
            found = layer;
    }
    for (const struct exr_layer *layer = layers->all; layer < layers->all + layers->count;
         layer++) {
        if (found || layer->pass_at != length + 1 || strncasecmp(layer->name, name, length) != 0)
            continue;
        found = find_pass(layers, layer, pass);
        return found || pass != PASS_DIFFUSE ? found : find_pass(layers, layer, PASS_LIT);
    }
    return found;
}

/* The layer that a file with no telling names is about: its plain channels, or all that it has. */
static const struct exr_layer *main_layer(const struct exr_layers *layers, enum exr_pass pass)
{
    const struct exr_layer *first = layers->all;
    for (const struct exr_layer *layer = first; layer < first + layers->count; layer++) {
        bool is_other_pass = passes_of(layer) && rank_as(layer, PASS_LIT) == NO_RANK;
        bool is_picture = rank_as(layer, PASS_LIT) == 0;
        if ((layer->is_plain || layers->count == 1) && !is_other_pass && can_be(layer, pass) &&
            (pass == PASS_LIT || !is_picture))
            return layer;
    }
    return NULL;
}

static bool refuse_missing(const struct exr_layers *layers, const char *file_name,
                           enum map_role role, const char *asked, struct diag *diag)
{
    char text[LISTING_BYTES];
    if (asked)
        return diag_fail(diag, "%s: has no layer \"%s\" that could be its %s; its layers are %s",
                         file_name, asked, map_role_names[role], listing(layers, text));
    return diag_fail(diag, "%s: has no %s pass; pick one with --layer %s=NAME, among %s", file_name,
                     map_role_names[role], map_role_names[role], listing(layers, text));
}

static bool choose_named(struct exr_layers *layers, const struct exr_layer *view,
                         enum map_role role, const char *name)
{
    enum exr_pass pass = exr_pass_of(role);
    const struct exr_layer *layer = find_named(layers, view, pass, name);
    layers->passes[pass] = layer;
    if (role == MAP_MATERIAL)
        layers->passes[PASS_OBJECT] = NULL;
    return layer && can_be(layer, pass);
}

bool exr_layers_choose(struct exr_layers *layers, const struct exr_file *file,
                       const struct read_request *request, struct diag *diag)
{
    bool has_rival = false;
    const struct exr_layer *view =
        list_layers(layers, file, diag) ? choose_view(layers, &has_rival, diag) : NULL;
    if (!view)
        return false;
    enum exr_pass main_pass = exr_pass_of(request->role);
    const char *main_name = request->layers[request->role];
    const struct exr_layer *named =
        main_name ? find_named(layers, view, main_pass, main_name) : NULL;
    view = named && named->pass_at ? named : view;
    if (has_rival && !main_name && view->pass_at)
        diag_note(diag,
                  "has several view layers, and \"%.*s\" is taken; --layer %s=NAME picks another",
                  min_int((int)view->pass_at - 1, 64), view->name, map_role_names[request->role]);

    for (enum exr_pass pass = 0; pass < PASS_COUNT; pass++)
        layers->passes[pass] = find_pass(layers, view, pass);
    for (enum map_role role = 0; role < MAP_ROLE_COUNT; role++) {
        const char *name = request->layers[role];
        bool is_asked = role == request->role || map_set_has(request->maps, role);
        if (name && is_asked && !choose_named(layers, view, role, name))
            return refuse_missing(layers, file->input->name, role, name, diag);
    }
    if (request->role == MAP_ALBEDO && !layers->passes[main_pass])
        main_pass = PASS_LIT;
    if (!layers->passes[main_pass])
        layers->passes[main_pass] = main_layer(layers, main_pass);
    return layers->passes[main_pass] ||
           refuse_missing(layers, file->input->name, request->role, NULL, diag);
}

void exr_layers_free(struct exr_layers *layers)
{
    free(layers->all);
    string_list_free(&layers->names);
}
