/* Art may be baked again under another key, so keying can be undone: a pixel that is keyed out
 * keeps its colour under alpha 0, where it has no effect, and no other pixel is left like that. */
#include "render/survey/key.h"

#include <stdlib.h>

#include "base/memory.h"
#include "guess/color_key.h"
#include "image/rgba8.h"
#include "render/survey/scan.h"

void key_out(uint8_t *const *rows, int count, int width, uint32_t key)
{
    uint32_t clear = key << 8 >> 8;
    for (int y = 0; y < count; y++) {
        uint32_t *row = (uint32_t *)rows[y];
        for (int x = 0; x < width; x++)
            row[x] = row[x] == key ? clear : row[x] ^ (row[x] == clear);
    }
}

static void key_back_in(const struct row_window *held, uint32_t key)
{
    for (int y = 0; y < held->end; y++) {
        uint32_t *row = (uint32_t *)held->rows[y];
        for (int x = 0; x < held->width; x++)
            row[x] = row[x] == key << 8 >> 8 ? key : row[x];
    }
}

struct keyed_source {
    struct row_source source;
    struct row_source *image;
    const struct art *art;
};

static bool read_rows(struct row_source *source, uint8_t *const *rows, int count, struct diag *diag)
{
    const struct keyed_source *self = (struct keyed_source *)source;
    if (!self->image->read(self->image, rows, count, diag))
        return false;
    if (self->art->key)
        key_out(rows, count, source->width, self->art->key);
    return true;
}

static void close_source(struct row_source *source)
{
    source_close(((struct keyed_source *)source)->image);
    free(source);
}

static struct keyed_source *keyed_albedo(struct art *art, struct diag *diag)
{
    struct row_source *image = art_albedo(art);
    if (image->read == read_rows)
        return (struct keyed_source *)image;
    struct keyed_source *self = memory_alloc(1, sizeof *self, diag);
    if (!self)
        return NULL;
    *self = (struct keyed_source){*image, image, art};
    self->source.read = read_rows;
    self->source.close = close_source;
    art->maps[MAP_ALBEDO].source = &self->source;
    return self;
}

static bool set_key(struct art *art, uint32_t key, struct diag *diag)
{
    if (key == art->key)
        return true;
    struct keyed_source *albedo = keyed_albedo(art, diag);
    if (!albedo)
        return false;
    const struct row_window *held = &art->windows[MAP_ALBEDO];
    if (art->key)
        key_back_in(held, art->key);
    if (key)
        key_out(held->rows, held->end, held->width, key);
    albedo->source.has_alpha = albedo->image->has_alpha || key;
    art->key = key;
    art->basis.is_made = false;
    return true;
}

static bool guess_key(const struct bake *bake, struct diag *diag)
{
    if (bake->art->is_on_magenta.is_made)
        return true;
    if (!set_key(bake->art, 0, diag))
        return false;
    struct scan scan = {bake, map_bit(MAP_ALBEDO), .ignores_frames = true, .diag = diag};
    struct key_tally tally = {0};
    for (struct frame_rows rows; scan_next(&scan, &rows) && key_tally_add(&tally, &rows);)
        continue;
    bake->art->is_on_magenta = (struct guess){!scan.failed, key_tally_is_keyed(&tally)};
    return scan_end(&scan);
}

bool key_apply(const struct bake *bake, struct diag *diag)
{
    const struct optional_color *stated = bake->look ? &bake->look->albedo.key : NULL;
    if (stated && stated->is_set)
        return set_key(bake->art, pixel_of(stated->color.r, stated->color.g, stated->color.b, 1),
                       diag);
    if (stated && stated->word == KEY_NONE)
        return set_key(bake->art, 0, diag);
    if (!guess_key(bake, diag))
        return false;
    bool is_keyed = bake->art->is_on_magenta.value;
    if (bake->guesses && !bake->guesses->of[GUESS_KEY].is_made) /* for art before it was shrunk */
        guess_record(bake->guesses, GUESS_KEY, is_keyed);
    if (is_keyed && stated)
        diag_note(diag, "has magenta in all four corners, which is taken as clear; state "
                        "albedo.key to overrule or silence this");
    return set_key(bake->art, is_keyed ? KEY_MAGENTA : 0, diag);
}
