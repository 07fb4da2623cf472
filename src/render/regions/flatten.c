/* albedo.flatten. Flat areas are found on a coarse grid, and a second pass brings them to the full
 * size by joint upsampling: a pixel takes the colour of one of the areas around it, as its own
 * colour decides at a strong edge, and a smooth curve through the cells does at a faint one. Its
 * result takes the place of the albedo for every later stage. */
#include "render/kernels/blur.h"
#include "render/kernels/pyramid.h"
#include "render/regions/area_choice.h"
#include "render/regions/flat_areas.h"
#include "render/regions/regions.h"
#include "render/stages.h"
#include "render/surface/albedo.h"
#include "render/tiling/pass.h"

enum {
    MOST_CELLS = 1024, /* along the basis */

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
    areas_choose(pixels.values, choices, count);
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
                                                    .spread = pass_length_zero,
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
