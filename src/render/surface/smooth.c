#include "render/surface/smooth.h"

#include "render/needs.h"
#include "render/stages.h"
#include "render/surface/barriers.h"
#include "render/surface/curvature.h"
#include "render/surface/maps.h"

static float smooth_sigma(const struct render *render, const struct frame_state *frame_state)
{
    return render->normals == NORMALS_FLAT
               ? 0
               : size_of(render->look->normal.smooth, frame_state->basis);
}

static int smooth_normals_halo(const struct render *render, const struct frame_state *frame_state)
{
    float sigma = smooth_sigma(render, frame_state);
    return normals_halo(render) + (sigma > 0 ? blur_halo(sigma) + BARRIERS_HALO : 0) +
           curvature_reach(render->look, frame_state);
}

/* The creases of an inflation are there to be rounded off. */
static bool has_hard_edges(const struct tile *tile)
{
    return tile->render->normals != NORMALS_INFLATED;
}

static bool has_barriers(const struct tile *tile)
{
    return has_hard_edges(tile) || tile_has(tile, MAP_MATERIAL);
}

/* The sum of the weights is not needed: making the result unit divides it out. */
static void read_weighted(const struct tile *tile, const void *context, struct rect rect,
                          float **planes)
{
    (void)context;
    normals_read(tile, rect, planes);
    if (has_barriers(tile))
        planes[3] = barriers_find(tile, rect, has_hard_edges(tile) ? planes : NULL);
    field_weigh(tile, rect, planes, 3);
}

const struct blur *smooth_normals_prepare(const struct tile *area, struct rect rect)
{
    float sigma = smooth_sigma(area->render, area->frame_state);
    if (sigma == 0)
        return NULL;
    struct blur_field field = {3, read_weighted, .margin = has_barriers(area) ? BARRIERS_HALO : 0};
    struct blur *blur = scratch_take(area->scratch, 1, sizeof *blur);
    rect = rect_grow(rect, curvature_reach(area->look, area->frame_state));
    *blur = has_barriers(area) ? blur_prepare_between(area, &field, sigma, rect)
                               : blur_prepare(area, &field, sigma, rect);
    return blur;
}

KERNEL(static, keep_sharp,
       (float *const *normal, float *const *sharp, const float *shares, int count),
       (normal, sharp, shares, count))
{
    float *to_x = normal[X], *to_y = normal[Y], *to_z = normal[Z];
    const float *sharp_x = sharp[X], *sharp_y = sharp[Y], *sharp_z = sharp[Z];
    EACH (i, count) {
        float x = mix(to_x[i], sharp_x[i], shares[i]), y = mix(to_y[i], sharp_y[i], shares[i]);
        float z = mix(to_z[i], sharp_z[i], shares[i]);
        float scale = 1 / sqrtf(max_float(x * x + y * y + z * z, TINY));
        to_x[i] = x * scale;
        to_y[i] = y * scale;
        to_z[i] = z * scale;
    }
}

static void sharpen_barriers(const struct tile *tile, const struct blur *blur, struct rect rect,
                             float *const *normal)
{
    struct on_barriers on = blur_read_barriers(tile, blur, rect);
    if (on.picks.count == 0)
        return;
    float *sharp[3], *picked[3];
    normals_pick(tile, rect, on.picks, sharp);
    for (int axis = X; axis <= Z; axis++)
        picked[axis] = picks_gather_plane(tile->scratch, on.picks, rect, normal[axis]);
    keep_sharp(picked, sharp, on.shares, on.picks.count);
    for (int axis = X; axis <= Z; axis++)
        picks_scatter(on.picks, float_patch(rect, normal[axis]), picked[axis]);
}

void smooth_normals_read(const struct tile *tile, const struct blur *blur, struct rect rect,
                         float *normal[3])
{
    if (!blur) {
        normals_read(tile, rect, normal);
        return;
    }
    for (int axis = X; axis <= Z; axis++)
        normal[axis] = scratch_floats(tile->scratch, rect_area(rect));
    struct scratch_mark mark = scratch_mark(tile->scratch);
    struct patch sums[3];
    for (int axis = X; axis <= Z; axis++)
        sums[axis] = blur_covering(tile, blur, axis, rect);
    for (int y = 0; y < rect.height; y++) {
        float *to[3], *from[3];
        for (int axis = X; axis <= Z; axis++) {
            to[axis] = normal[axis] + y * rect.width;
            from[axis] = patch_at(sums[axis], rect.x, rect.y + y);
        }
        normals_make_unit(to, from, rect.width, 1, TINY);
    }
    sharpen_barriers(tile, blur, rect, normal);
    scratch_release(tile->scratch, mark);
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look_paints_from_normals(look);
}

static map_set reads(const struct look *look)
{
    return map_bit(MAP_NORMAL) |
           (length_is_zero(look->normal.smooth) ? 0 : map_bit(MAP_DEPTH) | map_bit(MAP_MATERIAL));
}

static bool uses_basis(const struct look *look, map_set maps)
{
    (void)maps;
    return look->normal.smooth.share != 0 || look_needs_fresnel(look);
}

const struct stage smooth_stage = {
    .is_on = is_on,
    .reads = reads,
    .halo = smooth_normals_halo,
    .uses_basis = uses_basis,
};
