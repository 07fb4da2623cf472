/* Guillotine packing into a strip. Each free rectangle takes the tallest waiting frame that fits
 * it, and what is left is cut in two. With the frames sorted by height, a tree of their least
 * widths finds that frame in log n steps, so a packing costs n log n. A few widths of strip are
 * tried, and the smallest and squarest sheet wins. No frame is turned, and nothing is random. */
#include "sheet/pack.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

enum { GAP = 2 * PACK_GUTTER, TRIED_WIDTHS = 12 };

struct size {
    int64_t width, height;
};

struct item {
    int width, height; /* with a gap */
    struct pack_box *box;
};

struct packer {
    struct item *items; /* the tallest first */
    int count, leaves;
    int *narrowest;    /* a binary heap's shape: the least waiting width below each node */
    struct rect *room; /* a stack of the free rectangles */
    int side;          /* the most that a page may have, with a gap */
    int page;
    bool rounds_up; /* the page will get sides that are powers of two */
};

static bool is_within_limits(struct size size)
{
    return size.width <= LIMIT_IMAGE_SIDE && size.height <= LIMIT_IMAGE_SIDE &&
           size.width * size.height <= LIMIT_IMAGE_PIXELS;
}

static int64_t power_of_two(int64_t at_least)
{
    int64_t power = 1;
    while (power < at_least)
        power *= 2;
    return power;
}

static struct size rounded_up(struct size size)
{
    return (struct size){power_of_two(size.width), power_of_two(size.height)};
}

bool pack_resize(struct layout *layout, int64_t width, int64_t height, int pad, const char *name,
                 struct diag *diag)
{
    if (!is_within_limits((struct size){width, height}))
        return diag_fail(diag,
                         "%s: padded by %d, the sheet would be %lldx%lld, past the limit of %d "
                         "pixels a side and %d in all; use a smaller pad or fewer frames",
                         name, pad, (long long)width, (long long)height, LIMIT_IMAGE_SIDE,
                         LIMIT_IMAGE_PIXELS);
    layout->width = (int)width;
    layout->height = (int)height;
    layout->pad = pad;
    return true;
}

static int compare_items(const void *first, const void *second)
{
    const struct item *a = first, *b = second;
    if (a->height != b->height)
        return b->height - a->height;
    return a->width != b->width ? b->width - a->width : (int)(a->box - b->box);
}

static void update_node(int *narrowest, int node)
{
    narrowest[node] = min_int(narrowest[2 * node], narrowest[2 * node + 1]);
}

static void set_all_waiting(struct packer *packer)
{
    for (int i = 0; i < packer->leaves; i++)
        packer->narrowest[packer->leaves + i] =
            i < packer->count ? packer->items[i].width : INT_MAX;
    for (int node = packer->leaves - 1; node > 0; node--)
        update_node(packer->narrowest, node);
}

static int first_no_taller_than(const struct packer *packer, int height)
{
    int low = 0, high = packer->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (packer->items[middle].height > height)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Removes and returns the tallest waiting item that fits, or NULL. */
static const struct item *take_item(struct packer *packer, struct rect room)
{
    int *narrowest = packer->narrowest, first = first_no_taller_than(packer, room.height);
    if (first == packer->count)
        return NULL;
    int node = packer->leaves + first;
    while (narrowest[node] > room.width) { /* on to the next subtree to the right */
        while (node % 2 == 1)
            node /= 2;
        if (node++ == 0)
            return NULL;
    }
    while (node < packer->leaves)
        node = 2 * node + (narrowest[2 * node] > room.width);
    const struct item *item = &packer->items[node - packer->leaves];
    narrowest[node] = INT_MAX;
    while ((node /= 2) > 0)
        update_node(narrowest, node);
    return item;
}

/* Cuts what an item leaves of a room so that the larger piece is as large as can be. The smaller
 * piece comes last, to be filled first. */
static void split_room(struct rect room, const struct item *item, struct rect pieces[2])
{
    struct rect right = {room.x + item->width, room.y, room.width - item->width, item->height};
    struct rect below = {room.x, room.y + item->height, item->width, room.height - item->height};
    bool cuts_across = (int64_t)room.width * below.height >= (int64_t)right.width * room.height;
    if (cuts_across)
        below.width = room.width;
    else
        right.height = room.height;
    pieces[!cuts_across] = below;
    pieces[cuts_across] = right;
}

/* Places as many items as fit in a strip that is as wide as the widest at least. Returns the size
 * used. */
static struct size fill_strip(struct packer *packer, int width, int height)
{
    struct size used = {0, 0};
    int rooms = 0;
    set_all_waiting(packer);
    for (int placed = 0; placed < packer->count;) {
        /* With no room left, a new shelf starts below the rest, as tall as the item it gets. */
        bool is_shelf = rooms == 0;
        struct rect room =
            is_shelf ? (struct rect){0, (int)used.height, width, height - (int)used.height}
                     : packer->room[--rooms];
        const struct item *item = take_item(packer, room);
        if (!item && is_shelf)
            break;
        if (!item)
            continue;
        if (is_shelf) {
            room.height = item->height;
            used.height += item->height;
        }
        *item->box = (struct pack_box){{room.x, room.y, item->width - GAP, item->height - GAP},
                                       packer->page};
        used.width = max_int((int)used.width, room.x + item->width);
        split_room(room, item, &packer->room[rooms]);
        rooms += 2;
        placed++;
    }
    return (struct size){used.width - GAP, used.height - GAP};
}

/* Graphics cards limit a texture's longer side, so that counts too. */
static double cost_of(const struct packer *packer, struct size size)
{
    size = packer->rounds_up ? rounded_up(size) : size;
    double longer = fmax((double)size.width, (double)size.height);
    double cost = (double)size.width * (double)size.height + longer * longer / 4;
    return is_within_limits(size) ? cost : cost + 1e12;
}

/* Fills one page: the best strip for all that wait if they fit, and else the largest square. */
static void fill_page(struct packer *packer)
{
    int widest = 0, best_width = packer->side;
    double area = 0, best_cost = HUGE_VAL;
    for (int i = 0; i < packer->count; i++) {
        widest = max_int(widest, packer->items[i].width);
        area += (double)packer->items[i].width * packer->items[i].height;
    }
    for (int i = 0; i <= TRIED_WIDTHS && area <= (double)packer->side * packer->side; i++) {
        /* The last is for frames so tall that they have to stand in one row. */
        double wanted = i < TRIED_WIDTHS ? sqrt(area) * (0.9 + 0.05 * i) : HUGE_VAL;
        int width = max_int(widest, (int)fmin(wanted, packer->side));
        if (packer->rounds_up) /* this one, or the next below */
            width =
                clamp_int((int)(power_of_two(width - GAP) >> i % 2) + GAP, widest, packer->side);
        struct size size = fill_strip(packer, width, INT_MAX);
        if (size.height + GAP <= packer->side && cost_of(packer, size) < best_cost) {
            best_cost = cost_of(packer, size);
            best_width = width;
        }
    }
    fill_strip(packer, best_width, packer->side);
}

static void drop_placed(struct packer *packer)
{
    int waiting = 0;
    for (int i = 0; i < packer->count; i++)
        if (packer->narrowest[packer->leaves + i] != INT_MAX)
            packer->items[waiting++] = packer->items[i];
    packer->count = waiting;
}

int pack_boxes(struct pack_box *boxes, int count, int side, bool rounds_up, struct diag *diag)
{
    struct packer packer = {
        .count = count, .leaves = 1, .side = side + GAP, .rounds_up = rounds_up};
    while (packer.leaves < count)
        packer.leaves *= 2;
    packer.items = memory_alloc(count, sizeof *packer.items, diag);
    packer.narrowest = memory_alloc(2 * packer.leaves, sizeof *packer.narrowest, diag);
    packer.room = memory_alloc(count + 1, sizeof *packer.room, diag);
    if (packer.items && packer.narrowest && packer.room) {
        for (int i = 0; i < count; i++) {
            struct item item = {boxes[i].rect.width + GAP, boxes[i].rect.height + GAP, &boxes[i]};
            packer.side = max_int(packer.side, max_int(item.width, item.height));
            packer.items[i] = item;
        }
        qsort(packer.items, count, sizeof *packer.items, compare_items);
        for (; packer.count > 0; packer.page++) {
            fill_page(&packer);
            drop_placed(&packer);
        }
    }
    free(packer.room);
    free(packer.narrowest);
    free(packer.items);
    return packer.page;
}

static bool pack_tightly(struct layout *layout, int pad, bool rounds_up, struct size *size,
                         struct diag *diag)
{
    struct pack_box *boxes = memory_alloc(layout->frame_count, sizeof *boxes, diag);
    for (int i = 0; boxes && i < layout->frame_count; i++)
        boxes[i].rect = rect_grow(layout->frames[i].source, pad);
    bool ok =
        boxes && pack_boxes(boxes, layout->frame_count, LIMIT_IMAGE_SIDE, rounds_up, diag) > 0;
    *size = (struct size){0, 0};
    for (int i = 0; ok && i < layout->frame_count; i++) {
        struct rect rect = layout->frames[i].target = boxes[i].rect;
        /* A further page counts as lying below, so that the sheet is refused for its size. */
        int64_t bottom = (int64_t)boxes[i].page * LIMIT_IMAGE_SIDE + rect.y + rect.height;
        size->width = max_int((int)size->width, rect.x + rect.width);
        size->height = bottom > size->height ? bottom : size->height;
    }
    free(boxes);
    return ok;
}

/* The corner of a grid's first cell, and as its size the step to the next cell. */
static struct rect guess_grid(const struct layout *layout)
{
    struct rect grid = {INT_MAX, INT_MAX, INT_MAX, INT_MAX};
    for (int i = 0; i < layout->frame_count; i++) {
        grid.x = min_int(grid.x, layout->frames[i].source.x);
        grid.y = min_int(grid.y, layout->frames[i].source.y);
    }
    for (int i = 0; i < layout->frame_count; i++) {
        struct rect cell = rect_move(layout->frames[i].source, -grid.x, -grid.y);
        grid.width = cell.x ? min_int(grid.width, cell.x) : grid.width;
        grid.height = cell.y ? min_int(grid.height, cell.y) : grid.height;
    }
    return grid;
}

/* If the frames are cells of a grid, keeps each in its row and column, with the same margin and
 * spacing, so that the sheet can still be cut up without its atlas. */
static bool spread_grid(struct layout *layout, int pad, struct size *size)
{
    struct rect grid = guess_grid(layout), first = layout->frames[0].source;
    int width = 0, height = 0;
    for (int i = 0; i < layout->frame_count; i++) {
        struct frame *frame = &layout->frames[i];
        struct rect cell = rect_move(frame->source, -grid.x, -grid.y);
        if (cell.width != first.width || cell.height != first.height || cell.width > grid.width ||
            cell.height > grid.height || cell.x % grid.width || cell.y % grid.height)
            return false;
        frame->target = pack_cell(frame->source, cell.x / grid.width, cell.y / grid.height, pad);
        width = max_int(width, frame->target.x + frame->target.width + grid.x);
        height = max_int(height, frame->target.y + frame->target.height + grid.y);
    }
    *size = (struct size){width, height};
    return is_within_limits(*size);
}

static bool pack(struct layout *layout, int pad, bool rounds_up, const char *name,
                 struct diag *diag)
{
    double area = 0;
    for (int i = 0; i < layout->frame_count; i++) {
        struct rect grown = rect_grow(layout->frames[i].source, pad);
        area += (double)(grown.width + GAP) * (grown.height + GAP);
    }
    struct size size;
    /* A grid that is mostly holes is one by chance. */
    bool is_grid =
        spread_grid(layout, pad, &size) && (double)(size.width * size.height) <= 3 * area;
    if (!is_grid && !pack_tightly(layout, pad, rounds_up, &size, diag))
        return false;
    size = rounds_up ? rounded_up(size) : size;
    return pack_resize(layout, size.width, size.height, pad, name, diag);
}

bool pack_frames(struct layout *layout, int pad, const char *name, struct diag *diag)
{
    return pack(layout, pad, false, name, diag);
}

bool pack_texture(struct layout *layout, int pad, const char *name, struct diag *diag)
{
    bool rounds_up = power_of_two(layout->width) == layout->width &&
                     power_of_two(layout->height) == layout->height;
    return pack(layout, pad, rounds_up, name, diag);
}
