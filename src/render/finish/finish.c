#include "render/finish/finish.h"

#include "image/rgba8.h"
#include "render/art.h"
#include "render/finish/bleed.h"
#include "render/kernels/planes.h"
#include "render/surface/maps.h"
#include "render/tiling/pass.h"

struct finishing {
    struct finish *finish;
    struct raster picture;
    int bleed;
};

bool finish_init(struct finish *finish, const struct bake *bake, const struct row_sink *sink,
                 int threads, struct diag *diag)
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
    return swatches_find(&finish->swatches, bake, threads, diag);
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

static int finish_spread(const struct tile *area, const void *context)
{
    return finish_halo(area->render, area->frame_state, context);
}

static struct patch recolor(const struct tile *tile, const struct finishing *finishing,
                            struct rect rect)
{
    struct finish *finish = finishing->finish;
    struct patch pixels = tile_read_closed(tile, &finishing->picture, rect);
    if (finish->has_background)
        lay_on(pixels.values, rect_area(rect), finish->background);
    if (finish->swatches.palette.count > 0 && any_is_visible(pixels.values, rect_area(rect)))
        swatches_snap(&finish->swatches, tile, pixels);
    if (finish->premultiplies)
        lay_on(pixels.values, rect_area(rect), 0);
    return pixels;
}

static struct patch finish_rect(const struct tile *tile, const struct finishing *finishing)
{
    struct rect around = rect_intersect(rect_grow(tile->rect, finishing->bleed),
                                        rect_grow(tile->frame_state->padded, 1));
    struct patch pixels = recolor(tile, finishing, around);
    if (finishing->finish->swatches.palette.count > 0)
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

struct raster finish_add(const struct render *render, struct finish *finish, struct raster picture)
{
    int bleed = finish->is_opaque || finish->premultiplies ? 0 : render->look->output.bleed;
    if (!bleed && !finish->has_background && !finish->premultiplies &&
        !finish->swatches.palette.count)
        return picture;
    const struct finishing *finishing =
        pass_keep_context(render, &(struct finishing){finish, picture, bleed}, sizeof *finishing);
    if (!finishing)
        return picture;
    return pass_add(render,
                    &(struct pass){
                        .name = "finish",
                        .context = finishing,
                        .inputs = {&finishing->picture},
                        .halo = finish_halo,
                        /* A background fills what is clear, and a palette has to count it. */
                        .spread = finish->has_background || finish->swatches.palette.count
                                      ? NULL
                                      : finish_spread,
                        .prepare = prepare,
                        .run = finish_tile,
                        .format = PIXEL_RGBA8,
                    });
}

static bool is_in_palette(const struct swatches *swatches, uint32_t pixel)
{
    for (int i = 0; i < swatches->palette.count; i++)
        if (swatches->pixels[i] == pixel)
            return true;
    return false;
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
    if (finish->swatches.palette.count == 0)
        return;
    note_alpha(finish, pixels, count);
    for (int i = 0; i < count && !finish->has_other_colors; i++)
        if (is_visible(pixels[i]) && !is_in_palette(&finish->swatches, pixels[i]))
            finish->has_other_colors = true;
}

static void fill_header(struct finish *finish)
{
    struct sink_header *header = &finish->header;
    const struct palette *palette = &finish->swatches.palette;
    bool is_indexed = palette->count > 0 && !finish->has_soft_alpha && !finish->has_other_colors &&
                      palette->count + finish->has_clear <= LIMIT_PALETTE_COLORS;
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
    int height = render->layout->height;
    if (finish->swatches.palette.count == 0 ||
        (finish->is_opaque && !layout_has_gutters(render->layout))) {
        fill_header(finish);
        return picture.node;
    }
    struct node *node = pipeline_add(render->pipeline, &(struct node_plan){
                                                           .name = "finish",
                                                           .height = height,
                                                           .strip_rows = height,
                                                           .output = picture.window,
                                                           .run = fill_header_last,
                                                           .context = finish,
                                                       });
    node_needs(node, picture.node, 0);
    return node;
}
