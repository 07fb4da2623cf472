#include "render/frames/basis.h"

#include "image/components.h"
#include "image/rgba8.h"
#include "render/art.h"
#include "render/stages.h"

enum {
    NOT_A_SHEET = -1,
    FAINT_ALPHA = 16, /* dust below this neither makes a component nor joins two */
    FEWEST_COMPONENTS = 3,
};

static bool basis_matters(const struct bake *bake)
{
    return bake->look->frames.pad.length.share != 0 ||
           stages_use_basis(bake->look, art_map_set(bake->art));
}

static bool may_be_sheet(const struct bake *bake)
{
    return bake->layout->is_plain && bake->look->frames.basis.is_auto &&
           art_albedo(bake->art)->has_alpha && basis_matters(bake);
}

KERNEL(static, find_art, (uint8_t * is_art, const uint32_t *row, int width), (is_art, row, width))
{
    EACH (x, width)
        is_art[x] = byte_of(row[x], 3) >= FAINT_ALPHA;
}

static int length_of_component(const struct components *components, size_t number)
{
    const struct component *component = &components->list[number];
    return component->parent == number
               ? max_int(component->right - component->left, component->bottom - component->top)
               : 0;
}

static int longest_component_of_sheet(const struct row_window *albedo, struct scratch *scratch)
{
    struct components components = {.scratch = scratch};
    uint8_t *is_art = scratch_take(scratch, (size_t)albedo->width, 1);
    for (int y = 0; y < albedo->height; y++) {
        find_art(is_art, (const uint32_t *)albedo->rows[y], albedo->width);
        components_add_row(&components, y, is_art, albedo->width, 0);
    }
    int longest = 0, peers = 0;
    for (size_t i = 0; i < components.count; i++)
        longest = max_int(longest, length_of_component(&components, i));
    for (size_t i = 0; i < components.count; i++)
        peers += 2 * length_of_component(&components, i) >= longest;
    bool is_sheet =
        peers >= FEWEST_COMPONENTS && 2 * longest <= max_int(albedo->width, albedo->height);
    return is_sheet ? longest : NOT_A_SHEET;
}

static void measure_components(void *context, struct scratch *scratch)
{
    struct art *art = context;
    art->longest_component = longest_component_of_sheet(&art->windows[MAP_ALBEDO], scratch);
}

bool basis_measure(const struct bake *bake, int threads, struct diag *diag)
{
    struct art *art = bake->art;
    if (!may_be_sheet(bake))
        return true;
    if (!art->longest_component) {
        struct scratch scratch = {0};
        bool measured = art_read_all(bake, threads, diag) &&
                        scratch_run(&scratch, measure_components, art, diag);
        scratch_free(&scratch);
        if (!measured)
            return false;
    }
    guess_record(bake->guesses, GUESS_BASIS, max_int(art->longest_component, 0));
    if (art->longest_component != NOT_A_SHEET)
        diag_note(diag,
                  "looks like a sheet, so sizes follow its longest piece (%d pixels); give --grid "
                  "to light each frame by itself",
                  art->longest_component);
    return true;
}

float basis_of(const struct bake *bake, const struct frame *frame)
{
    const struct auto_length *basis = &bake->look->frames.basis;
    if (!basis->is_auto)
        return max_float(length_of(basis->length, frame_longer_side(frame)), 1);
    if (bake->layout->figure_side)
        return (float)bake->layout->figure_side;
    return bake->art->longest_component > 0 && may_be_sheet(bake)
               ? (float)bake->art->longest_component
               : frame_longer_side(frame);
}
