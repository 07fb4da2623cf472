/* A Cryptomatte's ID is the hash of a name, stored as the bits of a float. The header lists the
 * names in a manifest of JSON, under attributes such as cryptomatte/542cafa/manifest. */
#include "codec/exr/materials.h"

#include <errno.h>
#include <stdlib.h>

#include "base/json.h"
#include "base/maths.h"
#include "base/memory.h"
#include "codec/exr/distances.h"

#define KEY_PREFIX "cryptomatte/"

enum { ATTRIBUTE_NAME_BYTES = 272, NUMBER_MASK = 0xFFFFFF };

/* The sign and the mantissa: writers alter the exponent of a hash that would be no number. */
INLINE uint32_t number_of_id(uint32_t id)
{
    return (id & 0x7FFFFF) | (id >> 31 << 23);
}

KERNEL(static, to_numbers, (float *values, int count, bool are_ids), (values, count, are_ids))
{
    EACH (i, count) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        int index = (int)min_float(max_float(values[i], 0), NUMBER_MASK);
        values[i] = (float)((are_ids | (index != values[i])) ? (int)number_of_id(bits) : index);
    }
}

/* Whether this attribute says that its key is for the layer, whose name has a rank after that. */
static bool names_layer(const exr_attribute_t *attribute, const struct exr_layer *layer)
{
    const char *slash = strrchr(attribute->name, '/');
    if (attribute->type != EXR_ATTR_STRING || !attribute->string->str || !slash ||
        strcmp(slash, "/name") != 0 ||
        strncmp(attribute->name, KEY_PREFIX, strlen(KEY_PREFIX)) != 0)
        return false;
    const char *name = attribute->string->str;
    size_t length = strlen(name);
    const char *own = strchr(name, '.') ? layer->name : layer->name + layer->pass_at;
    return strncmp(own, name, length) == 0 && strcmp(own + length, "00") == 0;
}

static const char *find_manifest(const struct exr_file *file, const struct exr_layer *layer)
{
    const exr_attribute_t *attribute;
    for (int part = 0; part < file->part_count; part++) {
        for (int i = 0; exr_get_attribute_by_index(file->context, part, EXR_ATTR_LIST_FILE_ORDER, i,
                                                   &attribute) == EXR_ERR_SUCCESS;
             i++) {
            if (!names_layer(attribute, layer))
                continue;
            char name[ATTRIBUTE_NAME_BYTES];
            int key_length = (int)(strrchr(attribute->name, '/') - attribute->name);
            snprintf(name, sizeof name, "%.*s/manifest", key_length, attribute->name);
            attribute = exr_file_attribute(file, name, EXR_ATTR_STRING);
            return attribute ? attribute->string->str : NULL;
        }
    }
    return NULL;
}

static bool add_name(struct exr_passes *passes, const cJSON *entry, struct diag *diag)
{
    struct string_list *names = &passes->material_names;
    if (!cJSON_IsString(entry))
        return true;
    if (!string_list_add(names, entry->string, diag))
        return false;
    uint32_t id = (uint32_t)strtoull(entry->valuestring, NULL, 16);
    passes->materials[passes->scene.material_count++] =
        (struct material_name){names->items[names->count - 1], number_of_id(id) | 0xFF000000u};
    return true;
}

/* Materials have their borders without names too, so a bad manifest only earns a note. */
static bool read_manifest(struct exr_passes *passes, const char *text, struct diag *diag)
{
    struct diag parsing = {0};
    cJSON *manifest = json_parse(text ? text : "{}", passes->name, &parsing);
    if (parsing.error_number == ENOMEM)
        return memory_fail(diag);
    bool is_sound = cJSON_IsObject(manifest);
    if (!is_sound)
        diag_note(diag, "its Cryptomatte manifest is corrupt, so its materials have no names");
    passes->scene.materials = passes->materials =
        memory_alloc((size_t)cJSON_GetArraySize(manifest), sizeof *passes->materials, diag);
    bool ok = passes->materials != NULL;
    for (const cJSON *entry = is_sound ? manifest->child : NULL; ok && entry; entry = entry->next)
        ok = add_name(passes, entry, diag);
    cJSON_Delete(manifest);
    return ok;
}

static size_t size_of(const struct exr_passes *passes, const struct exr_channel *channel)
{
    return exr_pixel_count(passes) * exr_sample_bytes(channel->type);
}

static bool is_uniform(const struct exr_passes *passes, const struct exr_channel *channel)
{
    size_t step = exr_sample_bytes(channel->type);
    return memcmp(channel->samples, channel->samples + step, size_of(passes, channel) - step) == 0;
}

static bool is_grey(const struct exr_passes *passes, const struct exr_channel *const *channels)
{
    for (int i = 1; i < 3; i++)
        if (channels[i] != channels[0] &&
            (channels[i]->type != channels[0]->type ||
             memcmp(channels[i]->samples, channels[0]->samples, size_of(passes, channels[0])) != 0))
            return false;
    return true;
}

KERNEL(static, replace, (float *values, int count, float from, float to), (values, count, from, to))
{
    EACH (i, count)
        values[i] = choose(values[i] == from, to, values[i]);
}

/* An index pass is 0 wherever its one sample missed. */
static bool fill_indices(struct exr_passes *passes, struct diag *diag)
{
    int count = (int)exr_pixel_count(passes);
    replace(passes->material_numbers, count, 0, DISTANCE_OF_NOTHING);
    bool ok = exr_fill_fringe(passes->material_numbers, passes, passes->alpha, diag);
    replace(passes->material_numbers, count, DISTANCE_OF_NOTHING, 0);
    return ok;
}

bool exr_take_materials(struct exr_passes *passes, const struct exr_file *file,
                        const struct exr_layer *layer, struct diag *diag)
{
    if (!is_grey(passes, passes->values[PASS_MATERIAL]))
        return true;
    bool are_ids = exr_layer_is_cryptomatte(layer);
    const struct exr_channel *channel = passes->values[PASS_MATERIAL][0];
    if (exr_has_pass(passes, PASS_OBJECT) && is_uniform(passes, channel))
        channel = passes->values[PASS_OBJECT][0];
    if (!(passes->material_numbers = exr_channel_floats(channel, diag)))
        return false;
    exr_pass_drop(passes, PASS_MATERIAL);
    exr_pass_drop(passes, PASS_OBJECT);
    to_numbers(passes->material_numbers, (int)exr_pixel_count(passes), are_ids);
    return are_ids ? read_manifest(passes, find_manifest(file, layer), diag)
                   : !passes->alpha || fill_indices(passes, diag);
}
