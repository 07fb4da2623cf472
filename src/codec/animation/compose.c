/* A row of a frame depends only on the same row of the frames before it, so one row of the canvas
 * at a time goes through all the frames that lie side by side in the grid. */
#include "codec/animation/compose.h"

#include <stdlib.h>
#include <string.h>

#include "base/kernel.h"
#include "base/memory.h"
#include "image/rgba8.h"

struct subframe *composer_add(struct composer *composer, struct subframe frame, const char *name,
                              struct diag *diag)
{
    int width = frame.bitmap.width, height = frame.bitmap.height;
    if (!frames_size_check(name, composer->width, composer->height, composer->count + 1, diag))
        return NULL;
    composer->pixel_count += (int64_t)width * height;
    if (composer->pixel_count > LIMIT_IMAGE_PIXELS) {
        diag_fail(diag, "%s: its frames together are past the limit of 2^28 pixels", name);
        return NULL;
    }
    if (!memory_reserve(&composer->frames, &composer->capacity, (size_t)composer->count + 1,
                        sizeof frame, diag) ||
        !bitmap_allocate(&frame.bitmap, width, height, diag))
        return NULL;
    composer->frames[composer->count] = frame;
    return &composer->frames[composer->count++];
}

/* Porter and Duff's "over", with straight alpha. It is exact where `top` is opaque or clear. */
KERNEL(static, blend_over, (uint32_t * pixels, const uint32_t *top, int count),
       (pixels, top, count))
{
    EACH (i, count) {
        float own = channel_of(top[i], 3), alpha = own + channel_of(pixels[i], 3) * (1 - own);
        float share = own / max_float(alpha, TINY);
        pixels[i] = pixel_of(mix(channel_of(pixels[i], 0), channel_of(top[i], 0), share),
                             mix(channel_of(pixels[i], 1), channel_of(top[i], 1), share),
                             mix(channel_of(pixels[i], 2), channel_of(top[i], 2), share), alpha);
    }
}

static void fill(uint32_t *pixels, int count, uint32_t pixel)
{
    for (int i = 0; i < count; i++)
        pixels[i] = pixel;
}

/* Makes row y of a frame from that row of the canvas, and leaves the canvas ready for the next. */
static void show(const struct composer *composer, int number, int y, uint32_t *canvas,
                 uint32_t *shown)
{
    const struct subframe *frame = &composer->frames[number];
    int x = frame->x, count = min_int(frame->bitmap.width, composer->width - x);
    memcpy(shown, canvas, composer->width * sizeof *canvas);
    if (y < frame->y || y >= frame->y + frame->bitmap.height || count <= 0)
        return;
    const uint32_t *own = (const uint32_t *)bitmap_at(&frame->bitmap, 0, y - frame->y);
    if (frame->blends)
        blend_over(shown + x, own, count);
    else
        memcpy(shown + x, own, count * sizeof *own);
    if (frame->disposal == DISPOSAL_KEEP)
        memcpy(canvas + x, shown + x, count * sizeof *canvas);
    else if (frame->disposal == DISPOSAL_BACKGROUND)
        fill(canvas + x, count, composer->background);
}

static bool find_alpha(const struct composer *composer, bool *has_alpha, struct diag *diag)
{
    int width = composer->width;
    uint32_t *canvas = memory_alloc(2 * (size_t)width, sizeof *canvas, diag);
    for (int y = 0; canvas && y < composer->height && !*has_alpha; y++) {
        fill(canvas, width, composer->background);
        for (int i = 0; i < composer->count && !*has_alpha; i++) {
            show(composer, i, y, canvas, canvas + width);
            *has_alpha = !all_are_opaque(canvas + width, width);
        }
    }
    bool ok = canvas != NULL;
    free(canvas);
    return ok;
}

static bool list_frames(const struct composer *composer, struct document *document,
                        struct diag *diag)
{
    document->timeline.plays = composer->plays;
    for (int i = 0; i < composer->count; i++) {
        struct listed_frame listed = {document->layout.frames[i], i,
                                      .milliseconds = composer->frames[i].milliseconds};
        if (!timeline_add_frame(&document->timeline, listed, diag))
            return false;
    }
    return true;
}

bool composer_lay_out(struct composer *composer, struct row_source *source,
                      struct document *document, struct diag *diag)
{
    struct layout *layout = &document->layout;
    int width = composer->width, height = composer->height, count = composer->count;
    if (count > 1 && !(layout_make_grid(layout, width, height, count, source->name, diag) &&
                       list_frames(composer, document, diag)))
        return false;
    source->width = count > 1 ? layout->width : width;
    source->height = count > 1 ? layout->height : height;
    source->is_deep = false;
    composer->columns = source->width / width;
    source->has_alpha = count % composer->columns != 0; /* the cells that are left over are clear */
    size_t canvas_rows = source->height > height ? height : 1;
    composer->canvas = memory_alloc(canvas_rows * width, sizeof *composer->canvas, diag);
    return composer->canvas && find_alpha(composer, &source->has_alpha, diag);
}

void composer_make_row(struct composer *composer, int y, uint8_t *row)
{
    int width = composer->width, first = y / composer->height * composer->columns;
    y %= composer->height;
    uint32_t *canvas =
        composer->canvas + (composer->count > composer->columns ? (size_t)y * width : 0);
    if (first == 0)
        fill(canvas, width, composer->background);
    for (int i = 0; i < composer->columns; i++) {
        uint32_t *shown = (uint32_t *)row + (size_t)i * width;
        if (first + i < composer->count)
            show(composer, first + i, y, canvas, shown);
        else
            fill(shown, width, 0);
    }
}

void composer_free(struct composer *composer)
{
    for (int i = 0; i < composer->count; i++)
        free(composer->frames[i].bitmap.pixels);
    free(composer->frames);
    free(composer->canvas);
}
