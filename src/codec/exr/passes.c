#include "codec/exr/passes.h"

#include <stdlib.h>

#include "base/memory.h"
#include "codec/exr/chunks.h"

#define PASS_BIT(pass) (1u << (pass))

/* The depth tells the sky from a surface. It and the normals each need the other, for the camera.
 */
static unsigned passes_for(map_set maps)
{
    unsigned passes = PASS_BIT(PASS_DEPTH);
    for (enum map_role role = 0; role < MAP_ROLE_COUNT; role++)
        passes |= map_set_has(maps, role) ? PASS_BIT(exr_pass_of(role)) : 0;
    passes |= map_set_has(maps, MAP_DEPTH) ? PASS_BIT(PASS_NORMAL) : 0;
    return passes | (map_set_has(maps, MAP_ALBEDO) ? PASS_BIT(PASS_LIT) : 0) |
           (map_set_has(maps, MAP_MATERIAL) ? PASS_BIT(PASS_OBJECT) : 0);
}

static const struct exr_channel *want_channel(struct exr_passes *passes, int part, int index)
{
    struct exr_channel *channel = passes->channels, *end = channel + passes->channel_count;
    while (channel < end && (channel->part != part || channel->index != index))
        channel++;
    if (channel == end)
        passes->channels[passes->channel_count++] =
            (struct exr_channel){.part = part, .index = index};
    return channel;
}

static void want_pass(struct exr_passes *passes, enum exr_pass pass, const struct exr_layer *layer)
{
    const int *slots = layer->slots;
    int first = slots[0] >= 0 ? slots[0] : slots[1] >= 0 ? slots[1] : slots[2];
    bool is_grey = pass == PASS_DEPTH || pass == PASS_OCCLUSION || pass == PASS_SPECULAR ||
                   exr_layer_is_cryptomatte(layer);
    for (int i = 0; i < 3; i++)
        passes->values[pass][i] =
            want_channel(passes, layer->part, is_grey || slots[i] < 0 ? first : slots[i]);
}

static void want_passes(struct exr_passes *passes, const struct exr_layers *layers, map_set maps)
{
    unsigned wanted = passes_for(maps);
    const struct exr_layer *material = layers->passes[PASS_MATERIAL];
    if (material && exr_layer_is_cryptomatte(material))
        wanted &= ~PASS_BIT(PASS_OBJECT);
    for (enum exr_pass pass = 0; pass < PASS_COUNT; pass++)
        if (layers->passes[pass] && wanted & PASS_BIT(pass))
            want_pass(passes, pass, layers->passes[pass]);
    for (enum exr_pass pass = PASS_LIT; pass <= PASS_DIFFUSE && !passes->alpha; pass++) {
        const struct exr_layer *layer = layers->passes[pass];
        if (layer && layer->slots[ALPHA_SLOT] >= 0)
            passes->alpha = want_channel(passes, layer->part, layer->slots[ALPHA_SLOT]);
    }
}

struct exr_passes *exr_passes_decode(const struct exr_file *file, const struct exr_layers *layers,
                                     map_set maps, int threads, struct diag *diag)
{
    struct exr_passes *passes = memory_zeroed(1, sizeof *passes, diag);
    if (!passes)
        return NULL;
    passes->users = 1;
    passes->width = passes->scene.width = file->width;
    passes->height = passes->scene.height = file->height;
    passes->name = memory_printf(diag, "%s", file->input->name);
    passes->primaries = exr_primaries(file);
    want_passes(passes, layers, maps);
    if (passes->name &&
        exr_decode_channels(file, passes->channels, passes->channel_count, threads, diag))
        return passes;
    exr_passes_release(passes);
    return NULL;
}

void exr_passes_release(struct exr_passes *passes)
{
    if (!passes || --passes->users > 0)
        return;
    for (int i = 0; i < passes->channel_count; i++)
        free(passes->channels[i].samples);
    string_list_free(&passes->material_names);
    free(passes->materials);
    free(passes->material_numbers);
    free(passes->occlusion);
    free(passes->distances);
    free(passes->name);
    free(passes);
}

struct vector exr_pass_at(const struct exr_passes *passes, enum exr_pass pass, int x, int y)
{
    const struct exr_channel *const *channels = passes->values[pass];
    return (struct vector){(double)exr_channel_at(channels[0], x, y),
                           (double)exr_channel_at(channels[1], x, y),
                           (double)exr_channel_at(channels[2], x, y)};
}

static bool is_in_use(const struct exr_passes *passes, const struct exr_channel *channel)
{
    bool found = channel == passes->alpha;
    for (int pass = 0; pass < PASS_COUNT; pass++)
        for (int i = 0; i < 3; i++)
            found |= passes->values[pass][i] == channel;
    return found;
}

void exr_pass_drop(struct exr_passes *passes, enum exr_pass pass)
{
    for (int i = 0; i < 3; i++)
        passes->values[pass][i] = NULL;
    for (int i = 0; i < passes->channel_count; i++) {
        if (!is_in_use(passes, &passes->channels[i])) {
            free(passes->channels[i].samples);
            passes->channels[i].samples = NULL;
        }
    }
}
