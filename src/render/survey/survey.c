#include "render/survey/survey.h"

#include "render/frames/basis.h"
#include "render/frames/borders.h"
#include "render/surface/normal_convention.h"
#include "render/survey/key.h"
#include "render/survey/scan.h"

/* That of the typical frame, since an atlas of small sprites may have a backdrop among them. */
static int typical_basis(const struct layout *layout)
{
    int small = 0;
    for (int i = 0; i < layout->frame_count; i++)
        small += frame_longer_side(&layout->frames[i]) <= PIXEL_ART_BASIS;
    if (layout->figure_side)
        return layout->figure_side;
    return 2 * small > layout->frame_count ? PIXEL_ART_BASIS : LIMIT_IMAGE_SIDE;
}

bool survey_art_kind(struct art *art, const struct layout *layout, map_set found,
                     enum art_kind *kind, struct diag *diag)
{
    struct bake bake = {.art = art, .layout = layout};
    if (!key_apply(&bake, diag))
        return false;
    struct kind_tally tally;
    kind_tally_start(&tally, layout, found & (map_bit(MAP_NORMAL) | map_bit(MAP_DEPTH)));
    struct scan scan = {&bake, map_bit(MAP_ALBEDO), .diag = diag};
    for (struct frame_rows rows; scan_next(&scan, &rows) && kind_tally_add(&tally, &rows);)
        continue;
    if (!scan_end(&scan))
        return false;
    *kind = kind_tally_kind(&tally, typical_basis(layout));
    if (*kind == ART_PIXEL || kind_tally_kind(&tally, 1) != ART_PIXEL || !layout->is_plain ||
        !art_albedo(art)->has_alpha)
        return true;
    /* Only its size speaks against pixel art, and it may be an uncut sheet. */
    if (!basis_find_sprites(&bake, diag))
        return false;
    if (art->basis.value)
        *kind = kind_tally_kind(&tally, art->basis.value);
    return true;
}

bool survey_guesses(const struct bake *bake, struct diag *diag)
{
    struct normal_convention convention;
    bool reads_normals =
        bake->art->maps[MAP_NORMAL].source && render_uses_map(bake->look, MAP_NORMAL, true);
    return key_apply(bake, diag) && basis_measure(bake, diag) &&
           (!reads_normals || normal_convention_find(bake, &convention, diag)) &&
           borders_guess(bake, diag);
}

void guesses_pin(const struct guesses *guesses, struct look *look)
{
    const struct guess *of = guesses->of;
    if (of[GUESS_GREEN].is_made)
        look->normal.green = of[GUESS_GREEN].value ? GREEN_DOWN : GREEN_UP;
    if (of[GUESS_SPACE].is_made)
        look->normal.space = of[GUESS_SPACE].value ? SPACE_SPRITE : SPACE_SHEET;
    if (of[GUESS_EDGE].is_made && of[GUESS_EDGE].value != EDGES_MIXED)
        look->frames.edge = of[GUESS_EDGE].value == EDGES_OPEN ? EDGE_OPEN : EDGE_CLOSED;
    if (of[GUESS_KEY].is_made)
        look->albedo.key = (struct optional_color){of[GUESS_KEY].value, {1, 0, 1}, KEY_NONE};
    if (of[GUESS_BASIS].is_made)
        look->frames.basis = (struct auto_length){
            .length = {.share = of[GUESS_BASIS].value == 0, .pixels = (float)of[GUESS_BASIS].value},
        };
}
