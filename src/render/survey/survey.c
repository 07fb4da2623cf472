#include "render/survey/survey.h"

#include "render/art.h"
#include "render/frames/basis.h"
#include "render/surface/normal_convention.h"

bool survey_art_kind(struct art *art, const struct layout *layout, map_set found,
                     enum art_kind *kind, struct diag *diag)
{
    (void)layout;
    (void)diag;
    bool has_relief = found & (map_bit(MAP_NORMAL) | map_bit(MAP_DEPTH));
    *kind = art_albedo(art)->has_alpha ? ART_DRAWN : has_relief ? ART_SCENE : ART_PHOTO;
    return true;
}

bool survey_guesses(const struct bake *bake, struct diag *diag)
{
    struct normal_convention convention;
    return basis_measure(bake, 1, diag) &&
           (!bake->art->maps[MAP_NORMAL].source || !render_uses_map(bake->look, MAP_NORMAL, true) ||
            normal_convention_find(bake, &convention, diag));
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
    if (of[GUESS_BASIS].is_made)
        look->frames.basis = (struct auto_length){
            .length = {.share = of[GUESS_BASIS].value == 0, .pixels = (float)of[GUESS_BASIS].value},
        };
}
