/* The pieces of an image are its connected components, and its sprites those at least half as long
 * as the longest. A few of them may as well be actors in a scene or puffs of smoke, so they make a
 * sheet only if they stand in an even grid. A dozen make one however they lie. */
#include "guess/uncut_sheet.h"

#include "base/kernel.h"
#include "image/rgba8.h"

enum {
    FAINT_ALPHA = 16, /* dust below this neither makes a piece nor joins two */
    FEWEST_IN_GRID = 4,
    FEWEST_LOOSE = 12,
    DECISIVE_SPRITES = 48,
    PIXELS_BETWEEN_LOOKS = 1 << 22, /* a smaller image is read to its end */
};

struct sprites {
    int longest, count;
    struct component first[FEWEST_LOOSE];
};

KERNEL(static, find_art, (uint8_t * is_art, const uint32_t *row, int width), (is_art, row, width))
{
    EACH (x, width)
        is_art[x] = byte_of(row[x], 3) >= FAINT_ALPHA;
}

static int length_of(const struct component *piece)
{
    return max_int(piece->right - piece->left, piece->bottom - piece->top);
}

static struct sprites sprites_of(const struct components *components)
{
    const struct component *list = components->list;
    struct sprites sprites = {0};
    for (size_t i = 0; i < components->count; i++)
        sprites.longest = max_int(sprites.longest, length_of(&list[i]));
    for (size_t i = 0; i < components->count; i++) {
        if (list[i].parent != i || 2 * length_of(&list[i]) < sprites.longest)
            continue;
        if (sprites.count < FEWEST_LOOSE)
            sprites.first[sprites.count] = list[i];
        sprites.count++;
    }
    return sprites;
}

bool sheet_tally_add(struct sheet_tally *tally, const struct frame_rows *rows)
{
    struct components *components = &tally->components;
    int width = tally->width = rows->frame->source.width;
    tally->height = rows->frame->source.height;
    if (!tally->is_art)
        tally->is_art = scratch_take(components->scratch, (size_t)width, 1);
    for (int y = rows->first; y < rows->end; y++) {
        find_art(tally->is_art, frame_row(rows, rows->albedo, y), width);
        components_forget_runs(components);
        components_add_row(components, y, tally->is_art, width, 0);
    }
    for (size_t i = components->last_row_start; i < components->run_count; i++)
        tally->is_one_picture |=
            2 * length_of(components_whole(components, components->runs[i].component)) >
            max_int(width, tally->height);
    tally->pixels_unjudged += (int64_t)width * (rows->end - rows->first);
    if (tally->is_one_picture || tally->pixels_unjudged < PIXELS_BETWEEN_LOOKS)
        return !tally->is_one_picture;
    tally->pixels_unjudged = 0;
    /* Stars or sparks above a figure are many too, but tiny beside the rows that they took. */
    struct sprites sprites = sprites_of(components);
    return sprites.count < DECISIVE_SPRITES ||
           (int64_t)sprites.count * sprites.longest * sprites.longest * 8 <
               (int64_t)width * rows->end;
}

/* The cell that holds all from `first` up to `end`, or -1. A pixel of overhang is let pass. */
static int cell_of(int first, int end, int cells, int side)
{
    int cell = (first + end) * cells / (2 * side);
    return (first + 1) * cells >= cell * side && (end - 1) * cells <= (cell + 1) * side ? cell : -1;
}

static bool fill_grid(const struct sprites *sprites, const struct sheet_tally *tally, int columns,
                      int rows)
{
    uint32_t taken = 0;
    for (int i = 0; i < sprites->count; i++) {
        const struct component *sprite = &sprites->first[i];
        int column = cell_of(sprite->left, sprite->right, columns, tally->width);
        int row = cell_of(sprite->top, sprite->bottom, rows, tally->height);
        if (column < 0 || row < 0 || taken >> (row * columns + column) & 1)
            return false;
        taken |= 1U << (row * columns + column);
    }
    return 2 * sprites->longest >= min_int(tally->width / columns, tally->height / rows);
}

static bool stand_in_grid(const struct sprites *sprites, const struct sheet_tally *tally)
{
    int most_cells = sprites->count * 3 / 2;
    for (int columns = 1; columns <= most_cells; columns++)
        for (int rows = divide_up(sprites->count, columns); rows * columns <= most_cells; rows++)
            if (fill_grid(sprites, tally, columns, rows))
                return true;
    return false;
}

int sheet_tally_basis(const struct sheet_tally *tally)
{
    struct sprites sprites = sprites_of(&tally->components);
    if (sprites.count < FEWEST_IN_GRID ||
        2 * sprites.longest > max_int(tally->width, tally->height))
        return 0;
    return sprites.count >= FEWEST_LOOSE || stand_in_grid(&sprites, tally) ? sprites.longest : 0;
}
