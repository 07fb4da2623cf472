/* A tile is lit once for the look and once more for each material that shows in it with bands or a
 * highlight of its own, and the results are mixed by each material's share of each pixel. */
#include "render/light/materials.h"

#include <stdlib.h>

#include "base/glob.h"
#include "image/convert.h"
#include "image/oklab.h"
#include "render/stages.h"
#include "render/surface/albedo.h"
#include "render/tiling/pass.h"

enum { NO_MATERIAL = LIMIT_LIST_ENTRIES, RGB_BITS = 0xFFFFFF };

/* A colour of the material map, and the first entry that picks it. */
struct pick {
    uint32_t color;
    int material;
};

struct material_plan {
    const struct look *looks[LIMIT_LIST_ENTRIES]; /* NULL for one that is lit as the rest is */
    struct pick *picks;                           /* sorted by colour */
    size_t pick_count;
};

static int compare_picks(const void *a, const void *b)
{
    uint32_t x = ((const struct pick *)a)->color, y = ((const struct pick *)b)->color;
    return (x > y) - (x < y);
}

static bool names(const struct label *id, const char *name)
{
    return *id->text && (strcmp(id->text, name) == 0 || glob_matches(id->text, name));
}

/* The colours that an id states: its own or, for an index, that of an index pass and that grey. */
static int colors_of(const char *id, uint32_t colors[2])
{
    size_t length = strlen(id);
    if (id[0] == '#' && length == 7 && strspn(id + 1, "0123456789abcdef") == 6) {
        colors[0] = __builtin_bswap32((uint32_t)strtoul(id + 1, NULL, 16)) >> 8;
        return 1;
    }
    if (length == 0 || length > 7 || strspn(id, "0123456789") != length)
        return 0;
    colors[0] = (uint32_t)strtoul(id, NULL, 10);
    colors[1] = colors[0] * 0x010101;
    return colors[0] < 256 ? 2 : 1;
}

static void pick_by_ids(struct material_plan *plan, const struct look *look,
                        const struct scene *scene, struct diag *diag)
{
    for (int m = 0; m < look->material_count; m++) {
        const struct label *id = &look->materials[m].id;
        uint32_t colors[2];
        int found = colors_of(id->text, colors);
        for (int i = 0; i < found; i++)
            plan->picks[plan->pick_count++] = (struct pick){colors[i], m};
        for (int i = 0; scene && i < scene->material_count; i++)
            found += names(id, scene->materials[i].name);
        if (*id->text && !found)
            diag_note(diag, "has no material named \"%s\"", id->text);
    }
    for (int i = 0; scene && i < scene->material_count; i++) {
        int m = 0;
        while (m < look->material_count && !names(&look->materials[m].id, scene->materials[i].name))
            m++;
        if (m < look->material_count)
            plan->picks[plan->pick_count++] =
                (struct pick){scene->materials[i].color & RGB_BITS, m};
    }
    qsort(plan->picks, plan->pick_count, sizeof *plan->picks, compare_picks);
}

static float stated_or(float stated, float otherwise)
{
    return isnan(stated) ? otherwise : stated;
}

static const struct look *look_of(const struct render *render,
                                  const struct material_params *material)
{
    const struct highlight_params *usual = &render->look->specular;
    const struct highlight_changes *own = &material->specular;
    if (material->band_count == 0 && isnan(own->strength) && isnan(own->from) && isnan(own->soft) &&
        isnan(own->smoothness) && !own->color.is_set)
        return NULL;
    struct look *look = pass_keep_context(render, render->look, sizeof *look);
    if (!look)
        return NULL;
    look->specular = (struct highlight_params){
        stated_or(own->strength, usual->strength), stated_or(own->from, usual->from),
        stated_or(own->soft, usual->soft), own->color.is_set ? own->color.color : usual->color,
        stated_or(own->smoothness, usual->smoothness)};
    if (material->band_count > 0) {
        memcpy(look->bands, material->bands, sizeof look->bands);
        look->band_count = material->band_count;
        look->shading.ramp = NULL;
    }
    return look;
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look->material_count > 0;
}

static map_set reads(const struct look *look)
{
    for (int m = 0; m < look->material_count; m++)
        if (*look->materials[m].id.text)
            return map_bit(MAP_MATERIAL);
    return 0;
}

void materials_plan(struct render *render, const struct scene *scene, struct diag *diag)
{
    const struct look *look = render->look;
    if (look->material_count == 0)
        return;
    size_t most_picks = 2 * LIMIT_LIST_ENTRIES + (scene ? (size_t)scene->material_count : 0);
    struct material_plan *plan = pipeline_alloc(render->pipeline, 1, sizeof *plan);
    struct pick *picks = pipeline_alloc(render->pipeline, most_picks, sizeof *picks);
    if (!plan || !picks)
        return;
    plan->picks = picks;
    if (raster_exists(&render->maps[MAP_MATERIAL]))
        pick_by_ids(plan, look, scene, diag);
    else if (reads(look))
        diag_note(diag, "has no material map, so an id in materials picks nothing");
    for (int m = 0; m < look->material_count; m++)
        plan->looks[m] = look_of(render, &look->materials[m]);
    render->materials = plan;
}

/* Two entries may state the same colour, and the earlier one has it. */
static uint8_t material_of(const struct material_plan *plan, uint32_t pixel)
{
    struct pick key = {pixel & RGB_BITS, NO_MATERIAL};
    const struct pick *at = bsearch(&key, plan->picks, plan->pick_count, sizeof key, compare_picks);
    if (!at || !is_visible(pixel))
        return NO_MATERIAL;
    while (at > plan->picks && at[-1].color == key.color)
        at--;
    for (; at < plan->picks + plan->pick_count && at->color == key.color; at++)
        key.material = min_int(key.material, at->material);
    return (uint8_t)key.material;
}

/* By pixel, the entry whose id picks it. */
static const uint8_t *read_ids(const struct surface *surface)
{
    const struct tile *tile = surface->tile;
    const struct material_plan *plan = tile->render->materials;
    uint8_t *ids = scratch_take(tile->scratch, (size_t)surface->count, 1);
    if (plan->pick_count == 0)
        return memset(ids, NO_MATERIAL, (size_t)surface->count);
    struct patch map = tile_read(tile, &tile->render->maps[MAP_MATERIAL], surface->rect);
    uint32_t *pixels = map.values;
    if (map.size != sizeof *pixels) {
        pixels = scratch_take(tile->scratch, (size_t)surface->count + ROW_SLACK, sizeof *pixels);
        convert_row(pixels, PIXEL_RGBA8, map.values, PIXEL_RGBA16, surface->count);
    }
    for (int i = 0; i < surface->count; i++)
        ids[i] = i > 0 && pixels[i] == pixels[i - 1] ? ids[i - 1] : material_of(plan, pixels[i]);
    return ids;
}

KERNEL(static, match_id, (float *share, const uint8_t *ids, int count, int material),
       (share, ids, count, material))
{
    EACH (i, count)
        share[i] = choose(ids[i] == material, 1, 0);
}

/* All of a pixel within the tolerance, and less of one that is up to `fade` beyond it. */
KERNEL(static, match_color,
       (float *share, float *const *lab, int count, struct oklab color, float tolerance,
        float fade),
       (share, lab, count, color, tolerance, fade))
{
    const float *l = lab[0], *a = lab[1], *b = lab[2];
    EACH (i, count) {
        float apart = sqrtf(oklab_distance_squared((struct oklab){l[i], a[i], b[i]}, color));
        share[i] = max_float(share[i], 1 - edge_at(apart, tolerance, fade, 0));
    }
}

/* Takes a material's share out of what the earlier ones have left. */
KERNEL(static, claim, (float *share, float *left, int count, bool *shows),
       (share, left, count, shows))
{
    EACH (i, count) {
        share[i] *= left[i];
        left[i] -= share[i];
    }
    int any = 0;
    for (int i = 0; i < count; i++)
        any |= share[i] > 0;
    *shows = any;
}

struct picker {
    const uint8_t *ids;
    float *lab[3]; /* of the albedo as painted; NULL until a material needs it */
    float *left;
};

/* NULL if it has no pixel here. */
static const float *share_of(const struct surface *surface, struct picker *picker, int number)
{
    const struct tile *tile = surface->tile;
    const struct material_params *material = &tile->look->materials[number];
    float *share = surface_plane(surface);
    match_id(share, picker->ids, surface->count, number);
    if (material->color.is_set) {
        if (!picker->lab[0]) {
            float *rgba[4];
            struct patch pixels =
                tile_read_closed(tile, &tile->render->maps[MAP_ALBEDO], surface->rect);
            pixels_unpack(tile->scratch, albedo_straighten(tile, pixels), rgba);
            memcpy(picker->lab, rgba, sizeof picker->lab);
            planes_to_oklab(picker->lab, picker->lab, surface->count);
        }
        struct color color = material->color.color;
        match_color(share, picker->lab, surface->count, oklab_of(color.r, color.g, color.b),
                    material->tolerance + 1e-4f,
                    tile->look->antialias ? material->tolerance / 2 : 0);
    }
    bool shows;
    claim(share, picker->left, surface->count, &shows);
    return shows ? share : NULL;
}

KERNEL(static, mix_plane, (float *to, const float *other, const float *share, int count),
       (to, other, share, count))
{
    EACH (i, count)
        to[i] = mix(to[i], other[i], share[i]);
}

static void light_as(const struct look *look, struct surface surface, const struct rim *rim,
                     const float *share, const struct lighting *all)
{
    struct tile tile = *surface.tile;
    struct scratch_mark mark = scratch_mark(tile.scratch);
    tile.look = look;
    surface.tile = &tile;
    struct lighting own = light_surface(&surface, rim);
    for (int c = 0; c < 3; c++) {
        mix_plane(all->rgb[c], own.rgb[c], share, surface.count);
        if (all->shadow[c])
            mix_plane(all->shadow[c], own.shadow[c], share, surface.count);
    }
    if (all->specular)
        mix_plane(all->specular, own.specular, share, surface.count);
    scratch_release(tile.scratch, mark);
}

struct material_shares materials_find(struct surface *surface)
{
    const struct look *look = surface->tile->look;
    struct material_shares shares = {0};
    if (!surface->tile->render->materials)
        return shares;
    struct picker picker = {read_ids(surface), .left = surface_filled(surface, 1)};
    float *line_gain = surface_filled(surface, 1), *screen_gain = surface_filled(surface, 1);
    for (int m = 0; m < look->material_count; m++) {
        shares.of[m] = share_of(surface, &picker, m);
        if (shares.of[m]) {
            plane_add(line_gain, shares.of[m], look->materials[m].lines - 1, surface->count);
            plane_add(screen_gain, shares.of[m], look->materials[m].halftone - 1, surface->count);
        }
    }
    surface->line_gain = line_gain;
    surface->screen_gain = screen_gain;
    return shares;
}

struct lighting materials_light(const struct surface *surface, const struct material_shares *shares,
                                const struct rim *rim)
{
    const struct material_plan *plan = surface->tile->render->materials;
    struct lighting lit = light_surface(surface, rim);
    for (int m = 0; m < surface->tile->look->material_count; m++)
        if (shares->of[m] && plan->looks[m])
            light_as(plan->looks[m], *surface, rim, shares->of[m], &lit);
    return lit;
}

const struct stage materials_stage = {.is_on = is_on, .reads = reads};
