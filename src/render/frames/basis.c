#include "render/frames/basis.h"

#include "base/maths.h"
#include "guess/uncut_sheet.h"
#include "render/stages.h"
#include "render/survey/scan.h"

static bool basis_matters(const struct bake *bake)
{
    return bake->look->frames.pad.length.share != 0 ||
           stages_use_basis(bake->look, art_map_set(bake->art));
}

static bool may_be_sheet(const struct bake *bake)
{
    /* A render is one picture, however its objects stand. */
    return bake->layout->is_plain && !art_albedo(bake->art)->scene &&
           bake->look->frames.basis.is_auto && art_albedo(bake->art)->has_alpha &&
           basis_matters(bake);
}

static void measure_pieces(void *context, struct scratch *scratch)
{
    struct scan *scan = context;
    struct sheet_tally tally = {.components.scratch = scratch};
    for (struct frame_rows rows; scan_next(scan, &rows) && sheet_tally_add(&tally, &rows);)
        continue;
    scan->bake->art->basis = (struct guess){!scan->failed, sheet_tally_basis(&tally)};
}

bool basis_find_sprites(const struct bake *bake, struct diag *diag)
{
    if (bake->art->basis.is_made)
        return true;
    struct scan scan = {bake, map_bit(MAP_ALBEDO), .ignores_frames = true, .diag = diag};
    struct scratch scratch = {0};
    bool had_memory = scratch_run(&scratch, measure_pieces, &scan, diag);
    scratch_free(&scratch);
    return scan_end(&scan) && had_memory;
}

bool basis_measure(const struct bake *bake, struct diag *diag)
{
    if (bake->layout->figure_side && bake->look->frames.basis.is_auto && basis_matters(bake))
        guess_record(bake->guesses, GUESS_BASIS, bake->layout->figure_side);
    if (!may_be_sheet(bake))
        return true;
    if (!basis_find_sprites(bake, diag))
        return false;
    int longest = bake->art->basis.value;
    guess_record(bake->guesses, GUESS_BASIS, longest);
    if (longest)
        diag_note(diag,
                  "looks like a sheet, so sizes follow its longest piece (%d pixels); give --grid "
                  "to light each frame by itself",
                  longest);
    return true;
}

float basis_of(const struct bake *bake, const struct frame *frame)
{
    const struct auto_length *basis = &bake->look->frames.basis;
    if (!basis->is_auto)
        return max_float(length_of(basis->length, frame_longer_side(frame)), 1);
    if (bake->layout->figure_side)
        return (float)bake->layout->figure_side;
    return bake->art->basis.value > 0 && may_be_sheet(bake) ? (float)bake->art->basis.value
                                                            : frame_longer_side(frame);
}
