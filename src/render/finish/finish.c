#include "render/finish/finish.h"

#include "image/rgba8.h"
#include "render/art.h"
#include "render/finish/bleed.h"
#include "render/kernels/planes.h"
#include "render/paint.h"
#include "render/stages.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

struct finishing {
    struct finish *finish;
    struct raster picture;
    int bleed;
    struct match_cache *caches; /* by worker, or NULL */
};

/* A smaller picture is done before a cache of its colours would pay. */
enum { LEAST_CACHED_PIXELS = 1 << 18 };

bool finish_init(struct finish *finish, const struct bake *bake, const struct row_sink *sink,
                 struct diag *diag)
{
    const struct output_params *output = &bake->look->output;
    struct color color = output->background.is_set ? output->background.color : WHITE;
    bool is_ink_alone = output->layer == LAYER_LINES || output->layer == LAYER_HALFTONE;
    bool is_painted_opaque =
        !art_albedo(bake->art)->has_alpha && bake->layout->pad == 0 && !is_ink_alone;
    finish->has_background =
        !is_painted_opaque && (output->background.is_set || !sink->keeps_alpha);
    finish->background = pixel_of(color.r, color.g, color.b, 1);
    finish->is_opaque = is_painted_opaque || finish->has_background;
    finish->premultiplies =
        !finish->is_opaque && (output->premultiply || bake->layout->is_premultiplied);
    finish->has_clear = finish->has_soft_alpha = finish->has_other_colors = false;
    enum palette_origin origin = bake->look->palette.colors.origin;
    finish->has_palette = origin != PALETTE_NONE && output->layer == LAYER_FINAL;
    finish->source_palette = origin == PALETTE_ALBEDO ? art_albedo(bake->art)->palette : NULL;
    return swatches_find(&finish->swatches, bake, diag);
}

/* Premultiplying is laying on black, with the alpha kept. */
KERNEL(static, lay_on, (uint32_t * pixels, int count, uint32_t background),
       (pixels, count, background))
{
    float red = channel_of(background, RED), green = channel_of(background, GREEN);
    float blue = channel_of(background, BLUE), least_alpha = channel_of(background, ALPHA);
    EACH (i, count) {
        float alpha = channel_of(pixels[i], ALPHA);
        pixels[i] =
            pixel_of(mix(red, channel_of(pixels[i], RED), alpha),
                     mix(green, channel_of(pixels[i], GREEN), alpha),
                     mix(blue, channel_of(pixels[i], BLUE), alpha), max_float(alpha, least_alpha));
    }
}

static void note_alpha(struct finish *finish, const uint32_t *pixels, int count)
{
    int has_clear = 0, has_soft = 0;
    for (int i = 0; i < count; i++) {
        has_clear |= !is_visible(pixels[i]);
        has_soft |= byte_of(pixels[i], ALPHA) % 255 != 0;
    }
    if (has_clear)
        finish->has_clear = true;
    if (has_soft)
        finish->has_soft_alpha = true;
}

static int finish_halo(const struct render *render, const struct frame_state *frame_state,
                       const void *context)
{
    (void)render;
    (void)frame_state;
    return ((const struct finishing *)context)->bleed;
}

static int finish_spread(const struct render *render, const struct frame_state *frame_state,
                         const void *context)
{
    if (stages_spread(render->look, render->map_set, frame_state->basis, STAGES_AFTER_PAINT) > 0)
        return SPREAD_ANYWHERE; /* a blur's tail has no sharp end */
    return paint_spread(render, frame_state, NULL) + finish_halo(render, frame_state, context);
}

static struct patch recolor(const struct tile *tile, const struct finishing *finishing,
                            struct rect rect)
{
    struct finish *finish = finishing->finish;
    ptrdiff_t worker = tile->scratch - tile->render->scratches;
    struct match_cache *cache = finishing->caches ? &finishing->caches[worker] : NULL;
    struct patch pixels = tile_read_closed(tile, &finishing->picture, rect);
    if (finish->has_background)
        lay_on(pixels.values, rect_area(rect), finish->background);
    if (finish->swatches.palette.count > 0 && any_is_visible(pixels.values, rect_area(rect)))
        swatches_snap(&(struct snapping){&finish->swatches, cache, tile->look->palette.dither, 1},
                      pixels);
    if (finish->premultiplies)
        lay_on(pixels.values, rect_area(rect), 0);
    return pixels;
}

static struct patch finish_rect(const struct tile *tile, const struct finishing *finishing)
{
    struct rect around = rect_intersect(rect_grow(tile->rect, finishing->bleed),
                                        rect_grow(tile->frame_state->padded, 1));
    struct patch pixels = recolor(tile, finishing, around);
    if (finishing->finish->has_palette)
        note_alpha(finishing->finish,
                   patch_crop(tile->scratch, pixels, tile->rect, BEYOND_ZERO).values,
                   rect_area(tile->rect));
    return finishing->bleed ? bleed_colors(tile->scratch, pixels, tile->rect, finishing->bleed)
                            : pixels;
}

/* A far bleed has a wide halo, and so is done for the area at once. */
static const void *prepare(const struct tile *area, const void *context)
{
    const struct finishing *finishing = context;
    if (finishing->bleed <= 1)
        return NULL;
    struct patch *finished = scratch_take(area->scratch, 1, sizeof *finished);
    *finished = finish_rect(area, finishing);
    return finished;
}

static struct patch finish_tile(const struct tile *tile, const void *context, const void *prepared)
{
    return prepared ? *(const struct patch *)prepared : finish_rect(tile, context);
}

/* A node that runs once, when all of the picture is there, and that stands for it from then on. */
static struct node *add_barrier(const struct render *render, struct raster picture,
                                struct node_plan plan)
{
    plan.height = plan.strip_rows = render->layout->height;
    plan.output = picture.window;
    struct node *node = pipeline_add(render->pipeline, &plan);
    node_needs(node, picture.node, 0);
    return node;
}

struct choosing {
    const struct render *render;
    struct finish *finish;
    const struct row_window *picture;
};

static bool count_colors(struct histogram *histogram, const struct choosing *choosing,
                         struct rect rect, struct diag *diag)
{
    uint32_t pixels[1024];
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = 0, count; x < rect.width; x += count) {
            count = min_int(COUNT_OF(pixels), rect.width - x);
            memcpy(pixels, (const uint32_t *)choosing->picture->rows[y] + rect.x + x,
                   (size_t)count * sizeof *pixels);
            if (choosing->finish->has_background)
                lay_on(pixels, count, choosing->finish->background);
            if (!histogram_add(histogram, pixels, count, diag))
                return false;
        }
    }
    return true;
}

static bool choose_palette(void *context, struct task *task, struct diag *diag)
{
    (void)task;
    const struct choosing *choosing = context;
    const struct render *render = choosing->render;
    struct histogram histogram = {0};
    bool ok = true;
    for (int i = 0; ok && i < render->layout->frame_count; i++)
        ok = count_colors(&histogram, choosing, render->layout->frames[i].target, diag);
    ok = ok && swatches_choose(&choosing->finish->swatches, &histogram,
                               render->look->palette.colors.count, diag);
    histogram_free(&histogram);
    return ok;
}

static struct node *add_choosing(const struct render *render, struct finish *finish,
                                 struct raster picture)
{
    struct choosing choosing = {render, finish, picture.window};
    return add_barrier(render, picture,
                       (struct node_plan){
                           .name = "palette",
                           .run = choose_palette,
                           .context = pass_keep_context(render, &choosing, sizeof choosing),
                       });
}

struct raster finish_add(const struct render *render, struct finish *finish, struct raster picture)
{
    int bleed = finish->is_opaque || finish->premultiplies ? 0 : render->look->output.bleed;
    if (!bleed && !finish->has_background && !finish->premultiplies && !finish->has_palette)
        return picture;
    if (finish->has_palette && render->look->palette.colors.origin == PALETTE_CHOSEN)
        picture.node = add_choosing(render, finish, picture);
    struct match_cache *caches =
        finish->has_palette && render->layout->width * render->layout->height >= LEAST_CACHED_PIXELS
            ? pipeline_alloc(render->pipeline, (size_t)render->threads, sizeof *caches)
            : NULL;
    const struct finishing *finishing = pass_keep_context(
        render, &(struct finishing){finish, picture, bleed, caches}, sizeof *finishing);
    if (!finishing)
        return picture;
    return pass_add(
        render, &(struct pass){
                    .name = "finish",
                    .context = finishing,
                    .inputs = {&finishing->picture},
                    .halo = finish_halo,
                    /* A background fills what is clear, and a palette has to count it. */
                    .spread = finish->has_background || finish->has_palette ? NULL : finish_spread,
                    .prepare = prepare,
                    .run = finish_tile,
                    .format = PIXEL_RGBA8,
                });
}

void finish_copied(struct finish *finish, const struct layout *layout, uint32_t *pixels, int count)
{
    bool is_straight = !layout->is_premultiplied;
    for (int i = 0; i < count; i++)
        pixels[i] = !is_straight && finish->has_background ? unpremultiplied(pixels[i])
                    : is_visible(pixels[i])                ? pixels[i]
                                                           : 0;
    if (finish->has_background)
        lay_on(pixels, count, finish->background);
    else if (finish->premultiplies && is_straight)
        lay_on(pixels, count, 0);
    if (!finish->has_palette)
        return;
    note_alpha(finish, pixels, count);
    for (int i = 0; i < count && !finish->has_other_colors; i++)
        if (is_visible(pixels[i]) && !palette_has(&finish->swatches.palette, pixels[i]))
            finish->has_other_colors = true;
}

/* An indexed albedo's own, so that its pixels keep their indices, unless it lacks a colour. */
static const struct palette *palette_to_write(const struct finish *finish)
{
    const struct swatches *swatches = &finish->swatches;
    const struct palette *own = finish->source_palette;
    bool serves = own && (!finish->has_clear || palette_can_be_clear(own));
    for (int i = 0; serves && i < swatches->palette.count; i++)
        serves = palette_has(own, swatches->pixels[i]);
    return serves ? own : &swatches->palette;
}

static void fill_header(struct finish *finish)
{
    struct sink_header *header = &finish->header;
    const struct palette *palette = palette_to_write(finish);
    bool is_indexed = finish->swatches.palette.count > 0 && !finish->has_soft_alpha &&
                      !finish->has_other_colors &&
                      (!finish->has_clear || palette_can_be_clear(palette));
    header->palette = is_indexed ? palette : NULL;
    header->has_alpha = is_indexed ? finish->has_clear : !finish->is_opaque;
}

static bool fill_header_last(void *finish, struct task *task, struct diag *diag)
{
    (void)task;
    (void)diag;
    fill_header(finish);
    return true;
}

/* Whether a picture fits its palette may show only when all of it is there. */
struct node *finish_describe(const struct render *render, struct finish *finish,
                             struct raster picture)
{
    bool is_chosen = render->look->palette.colors.origin == PALETTE_CHOSEN;
    if (!finish->has_palette ||
        (finish->is_opaque && !is_chosen && !layout_has_gutters(render->layout))) {
        fill_header(finish);
        return picture.node;
    }
    return add_barrier(
        render, picture,
        (struct node_plan){.name = "finish", .run = fill_header_last, .context = finish});
}
