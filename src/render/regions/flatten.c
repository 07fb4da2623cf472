/* albedo.flatten. Flat areas are found on a coarse grid, and a second pass brings them to the full
 * size by joint upsampling: a pixel takes the colour of one of the areas around it, as its own
 * colour decides at a strong edge, and a smooth curve through the cells does at a faint one. Its
 * result takes the place of the albedo for every later stage. */
#include "render/kernels/blur.h"
#include "render/kernels/pyramid.h"
#include "render/regions/flat_areas.h"
#include "render/regions/regions.h"
#include "render/stages.h"
#include "render/surface/albedo.h"
#include "render/tiling/pass.h"

enum {
    MOST_CELLS = 1024, /* along the basis */
    CANDIDATES = 5,
    CURVE_CELLS = 6, /* how far the curve's blur and spline read */
    WRAP_CELLS = 128,
    LEAST_SHELF_CELLS = 1 << 16,
};

#define CURVE_SIGMA 1.f

static int level_of(const struct frame_state *frame_state)
{
    float side = min_float(frame_state->basis, frame_longer_side(frame_state->frame));
    int level = 0;
    while (side > MOST_CELLS << level)
        level++;
    return level;
}

static float basis_in_cells(const struct frame_state *state)
{
    return min_float(state->basis, frame_longer_side(state->frame)) / (1 << level_of(state));
}

static void make_room(const struct tile *frame, const void *context)
{
    (void)context;
    int level = level_of(frame->frame_state);
    struct rect rect =
        rect_grow(cells_shown(frame, &frame->render->stored_albedo, WRAP_CELLS << level, level), 1);
    frame->frame_state->flat_areas = (struct patch){
        rect, sizeof(uint32_t),
        scratch_take_to_keep(frame->scratch, (size_t)rect_area(rect), sizeof(uint32_t))};
}

/* The first row of cells from `y` on that lies in a gap too wide for anything to cross, or else
 * the end. The shelves between such cuts come out the same alone as together. */
static int next_cut(const struct tile *frame, int y)
{
    const struct frame_state *state = frame->frame_state;
    struct rect inner = rect_grow(state->flat_areas.rect, -1);
    int margin = flat_areas_reach(basis_in_cells(state), frame->look->albedo.flatten) + 1;
    int end = inner.y + inner.height;
    if (y <= inner.y)
        return inner.y;
    for (y += modulo(-y, margin); y < end && !tile_is_endless(frame); y += margin) {
        struct rect gap = {inner.x, y - margin, inner.width, 2 * margin};
        if (rect_is_empty(tile_visible_part(frame, &frame->render->stored_albedo,
                                            rect_finer(gap, level_of(state)))))
            return y;
    }
    return end;
}

static void fill_shelf(const struct tile *frame, struct rect shelf)
{
    const struct frame_state *state = frame->frame_state;
    struct scratch_mark mark = scratch_mark(frame->scratch);
    struct patch cells = cells_read(frame, &frame->render->stored_albedo, shelf, level_of(state));
    flat_areas_fill(frame->scratch, cells, basis_in_cells(state), frame->look->albedo.flatten);
    /* Its border above and below is the next shelf's to write, if there is one. */
    struct rect all = state->flat_areas.rect;
    int above = shelf.y > all.y + 1, below = shelf.y + shelf.height < all.y + all.height - 1;
    struct rect own = {all.x, cells.rect.y + above, all.width, cells.rect.height - above - below};
    patch_paste(state->flat_areas, (struct patch){own, cells.size, patch_at(cells, own.x, own.y)});
    scratch_release(frame->scratch, mark);
}

/* An uncut sheet is taken a shelf of sprites at a time: those from the slice's first cut to the
 * next slice's. */
static void find_areas(const struct tile *slice, const void *context)
{
    (void)context;
    const struct frame_state *state = slice->frame_state;
    struct rect inner = rect_grow(state->flat_areas.rect, -1);
    struct rect rest = slice->rect;
    rest.y += rest.height;
    int first = next_cut(slice, rect_coarser(slice->rect, level_of(state)).y);
    int end = rest.y == state->padded.y + state->padded.height
                  ? inner.y + inner.height
                  : next_cut(slice, rect_coarser(rest, level_of(state)).y);
    for (int y = first, cut; y < end; y = cut) {
        cut = min_int(next_cut(slice, y + divide_up(LEAST_SHELF_CELLS, inner.width)), end);
        fill_shelf(slice, (struct rect){inner.x, y, inner.width, cut - y});
    }
}

KERNEL(static, unpack_solid, (float *const *planes, const uint32_t *cells, int count),
       (planes, cells, count))
{
    float *r = planes[RED], *g = planes[GREEN], *b = planes[BLUE], *weight = planes[ALPHA];
    EACH (i, count) {
        weight[i] = choose(cell_is_solid(cells[i]), 1, 0);
        r[i] = byte_of(cells[i], RED) * weight[i];
        g[i] = byte_of(cells[i], GREEN) * weight[i];
        b[i] = byte_of(cells[i], BLUE) * weight[i];
    }
}

/* The areas' colours, blurred, with their weight last. */
static void read_curve(const struct tile *tile, int level, float *curve[4])
{
    struct scratch *scratch = tile->scratch;
    struct rect around = rect_grow(rect_coarser(tile->rect, level), CURVE_CELLS);
    float *planes[4];
    for (int c = 0; c < 4; c++)
        planes[c] = scratch_floats(scratch, rect_area(around));
    unpack_solid(planes,
                 patch_crop(scratch, tile->frame_state->flat_areas, around, BEYOND_ZERO).values,
                 rect_area(around));
    for (int c = 0; c < 4; c++) {
        struct patch blurred = float_patch(around, planes[c]);
        blur_patch(scratch, blurred, blurred, CURVE_SIGMA);
        curve[c] = pyramid_enlarge(scratch, blurred, level, tile->rect, BEYOND_ZERO).values;
    }
}

struct choices {
    const uint32_t *candidates[CANDIDATES]; /* the pixel's own cell first */
    float *curve[4];
    float sharpness; /* that narrows the curve's edge to a pixel */
    float detail;    /* the contrast from which a detail that has no area is kept */
    bool is_hard;
};

struct levels {
    float r, g, b;
};

INLINE struct levels levels_of(uint32_t color)
{
    return (struct levels){byte_of(color, RED), byte_of(color, GREEN), byte_of(color, BLUE)};
}

INLINE struct levels levels_mix(struct levels from, struct levels to, float share)
{
    return (struct levels){mix(from.r, to.r, share), mix(from.g, to.g, share),
                           mix(from.b, to.b, share)};
}

INLINE float levels_apart(struct levels a, struct levels b)
{
    return square(a.r - b.r) + square(a.g - b.g) + square(a.b - b.b);
}

/* The two different colours that are nearest to a target, and their squared distances from it. */
struct nearest {
    uint32_t first, second;
    float first_error, second_error;
};

INLINE struct nearest consider(struct nearest so_far, uint32_t cell, struct levels target)
{
    bool is_new = cell_is_solid(cell) & (cell != so_far.first);
    float error = choose(is_new, levels_apart(levels_of(cell), target), 1e9f);
    bool is_first = error < so_far.first_error, is_second = error < so_far.second_error;
    uint32_t second = is_second ? cell : so_far.second;
    return (struct nearest){is_first ? cell : so_far.first, is_first ? so_far.first : second,
                            min_float(error, so_far.first_error),
                            min_float(max_float(error, so_far.first_error), so_far.second_error)};
}

KERNEL(static, choose_areas, (uint32_t * pixels, struct choices from, int count),
       (pixels, from, count))
{
    const uint32_t *c0 = from.candidates[0], *c1 = from.candidates[1], *c2 = from.candidates[2],
                   *c3 = from.candidates[3], *c4 = from.candidates[4];
    const float *r = from.curve[RED], *g = from.curve[GREEN], *b = from.curve[BLUE],
                *weight = from.curve[ALPHA];
    float softness = from.is_hard ? 0 : 1;
    EACH (i, count) {
        float scale = 1 / max_float(weight[i], TINY);
        struct levels own = levels_of(pixels[i]),
                      curve = {r[i] * scale, g[i] * scale, b[i] * scale};
        int edge = max_int(color_contrast(c1[i], c4[i]), color_contrast(c2[i], c3[i]));
        float trust = sat((edge - 0.6f * from.detail) / from.detail);
        struct levels target = levels_mix(curve, own, trust);
        struct nearest best = consider((struct nearest){0, 0, 1e9f, 1e9f}, c0[i], target);
        best = consider(consider(best, c1[i], target), c2[i], target);
        best = consider(consider(best, c3[i], target), c4[i], target);

        struct levels first = levels_of(best.first), second = levels_of(best.second);
        float lead =
            (best.second_error - best.first_error) / max_float(2 * levels_apart(first, second), 1);
        float share = softness * sat(0.5f - lead * mix(from.sharpness, 1.2f, trust));
        struct levels flat = levels_mix(first, second, share);
        float kept = sat((sqrtf(levels_apart(flat, own) / 3) - 0.7f * from.detail) / from.detail);
        kept = choose(best.first == 0, 1, mix(choose(kept > 0.5f, 1, 0), kept, softness));
        flat = levels_mix(flat, own, kept);
        pixels[i] = pixel_of(flat.r * (1 / 255.f), flat.g * (1 / 255.f), flat.b * (1 / 255.f),
                             channel_of(pixels[i], ALPHA));
    }
}

KERNEL(static, premultiply, (uint32_t * pixels, int count), (pixels, count))
{
    EACH (i, count) {
        float alpha = channel_of(pixels[i], ALPHA);
        pixels[i] =
            pixel_of(channel_of(pixels[i], RED) * alpha, channel_of(pixels[i], GREEN) * alpha,
                     channel_of(pixels[i], BLUE) * alpha, alpha);
    }
}

static struct patch paint_areas(const struct tile *tile, const void *context, const void *prepared)
{
    (void)context;
    (void)prepared;
    const struct render *render = tile->render;
    if (rect_is_empty(tile_visible_part(tile, &render->stored_albedo, tile->rect)))
        return (struct patch){0};
    int level = level_of(tile->frame_state), cell = 1 << level, count = rect_area(tile->rect);
    struct choices choices = {
        .sharpness = 2 * CURVE_SIGMA * cell,
        .detail = mix(16, 56, tile->look->albedo.flatten),
        .is_hard = !tile->look->antialias,
    };
    read_curve(tile, level, choices.curve);
    struct patch under = pyramid_repeat(tile->scratch, tile->frame_state->flat_areas, level,
                                        rect_grow(tile->rect, cell));
    static const int8_t offsets[CANDIDATES][2] = {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}};
    for (int k = 0; k < CANDIDATES; k++) {
        struct rect moved = rect_move(tile->rect, offsets[k][0] * cell, offsets[k][1] * cell);
        choices.candidates[k] = patch_crop(tile->scratch, under, moved, BEYOND_ZERO).values;
    }
    struct patch pixels =
        albedo_straighten(tile, tile_read_closed(tile, &render->stored_albedo, tile->rect));
    choose_areas(pixels.values, choices, count);
    if (render->layout->is_premultiplied)
        premultiply(pixels.values, count);
    return pixels;
}

static bool is_on(const struct look *look, map_set maps)
{
    (void)maps;
    return look->albedo.flatten > 0;
}

static void add(struct render *render)
{
    struct raster *room = pass_keep_context(render, &(struct raster){0}, sizeof *room);
    struct raster *areas = pass_keep_context(render, &(struct raster){0}, sizeof *areas);
    if (!room || !areas)
        return;
    *room = pass_add(render, &(struct pass){
                                 .name = "flatten",
                                 .inputs = {&render->stored_albedo},
                                 .run_frame = make_room,
                             });
    *areas = pass_add(render, &(struct pass){
                                  .name = "flatten",
                                  .inputs = {&render->stored_albedo, room},
                                  .run_frame = find_areas,
                                  .takes_slices = true,
                              });
    render->maps[MAP_ALBEDO] = pass_add(render, &(struct pass){
                                                    .name = "flatten",
                                                    .inputs = {&render->stored_albedo, areas},
                                                    .run = paint_areas,
                                                    .format = PIXEL_RGBA8,
                                                });
}

const struct stage flatten_stage = {
    .is_on = is_on,
    .uses_basis = is_on,
    .sees_past_border = true,
    .add = add,
};
