/* Union-find over runs of pixels, so that the cost follows the edges, not the area. */
#include "image/components.h"

#include <string.h>

static void *with_room(struct scratch *scratch, void *items, size_t count, size_t *capacity,
                       size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = 2 * count + 1024;
    void *larger = scratch_take(scratch, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

struct piece *pieces_whole(struct pieces *pieces, uint32_t piece)
{
    struct piece *list = pieces->list;
    while (list[piece].parent != piece) {
        list[piece].parent = list[list[piece].parent].parent;
        piece = list[piece].parent;
    }
    return &list[piece];
}

static void absorb(struct piece *whole, struct piece *part)
{
    part->parent = whole->parent;
    whole->is_flagged |= part->is_flagged;
    whole->left = min_int(whole->left, part->left);
    whole->top = min_int(whole->top, part->top);
    whole->right = max_int(whole->right, part->right);
    whole->bottom = max_int(whole->bottom, part->bottom);
}

/* Joins a run to those from `above` on that touch it, and returns its piece. */
static uint32_t join_run(struct pieces *pieces, struct piece run, size_t above, size_t above_end)
{
    struct piece *whole = NULL;
    for (; above < above_end && pieces->runs[above].first <= run.right; above++) {
        struct piece *touched = pieces_whole(pieces, pieces->runs[above].piece);
        if (whole)
            absorb(whole, touched);
        else
            whole = touched;
    }
    if (whole) {
        absorb(whole, &run);
        return whole->parent;
    }
    pieces->list =
        with_room(pieces->scratch, pieces->list, pieces->count, &pieces->capacity, sizeof run);
    run.parent = pieces->count;
    pieces->list[pieces->count++] = run;
    return run.parent;
}

static int skip_zeros(const uint8_t *row, int x, int width)
{
    for (uint64_t eight; x + 8 <= width; x += 8) {
        memcpy(&eight, row + x, sizeof eight);
        if (eight)
            return x + __builtin_ctzll(eight) / 8;
    }
    while (x < width && !row[x])
        x++;
    return x;
}

void pieces_add_row(struct pieces *pieces, int y, const uint8_t *row, int width, uint8_t flag)
{
    size_t above = pieces->last_row_start, above_end = pieces->run_count;
    pieces->last_row_start = above_end;
    for (int first = skip_zeros(row, 0, width); first < width;) {
        const uint8_t *zero = memchr(row + first, 0, (size_t)(width - first));
        int end = zero ? (int)(zero - row) : width;
        uint8_t bits = 0;
        for (int x = first; flag && x < end; x++)
            bits |= row[x];
        while (above < above_end && pieces->runs[above].end < first)
            above++;
        struct piece alone = {0, (bits & flag) != 0, first, y, end, y + 1};
        uint32_t piece = join_run(pieces, alone, above, above_end);
        pieces->runs = with_room(pieces->scratch, pieces->runs, pieces->run_count,
                                 &pieces->run_capacity, sizeof *pieces->runs);
        pieces->runs[pieces->run_count++] = (struct run){first, end, piece};
        first = skip_zeros(row, end, width);
    }
}
