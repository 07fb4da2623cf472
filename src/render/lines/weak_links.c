/* A weak edgel that touches a strong one is an anchor, and any other is loose. Few are loose, so a
 * first flood runs from those to the anchors, and sees little of its window. A second runs back. */
#include "render/lines/weak_links.h"

#include "base/kernel.h"
#include "render/kernels/morphology.h"
#include "render/kernels/picks.h"
#include "render/lines/edge_map.h"

/* From the edgels and their dilation. */
KERNEL(static, mark_loose, (uint8_t * around, const uint8_t *edgels, int count),
       (around, edgels, count))
{
    EACH (i, count)
        around[i] = edgels[i] & (uint8_t) - (around[i] < EDGEL_IS_STRONG);
}

static struct picks find_loose(const struct tile *area, const struct raster *edgels,
                               struct rect rect)
{
    struct patch near = tile_read_closed(area, edgels, rect_grow(rect, 1));
    struct patch loose = bytes_dilate(area->scratch, near, 1);
    mark_loose(loose.values, near.values, rect_area(near.rect));
    return picks_of(area->scratch, loose, rect);
}

/* Of pixels, counted from the corner of the window. */
struct queue {
    struct picked_pixel *at;
    size_t count, capacity;
};

struct search {
    struct scratch *scratch;
    struct byte_rows window;
    uint8_t *is_waiting; /* a bit a pixel: the first flood has come by, and the second has not */
    struct queue outwards, back;
};

INLINE void make_room(struct search *search, struct queue *queue, size_t more)
{
    if (queue->count + more > queue->capacity)
        queue->at = scratch_with_room(search->scratch, queue->at, queue->count, more,
                                      &queue->capacity, sizeof *queue->at);
}

INLINE bool is_waiting(const struct search *search, struct picked_pixel at)
{
    unsigned index = (unsigned)(at.y * search->window.rect.width + at.x);
    return search->is_waiting[index / 8] >> index % 8 & 1;
}

INLINE void flip_waiting(struct search *search, struct picked_pixel at)
{
    unsigned index = (unsigned)(at.y * search->window.rect.width + at.x);
    search->is_waiting[index / 8] ^= (uint8_t)(1 << index % 8);
}

/* A pixel and its neighbours. */
INLINE struct rect ring_of(const struct search *search, struct picked_pixel at)
{
    struct rect all = {0, 0, search->window.rect.width, search->window.rect.height};
    return rect_intersect((struct rect){at.x - 1, at.y - 1, 3, 3}, all);
}

INLINE bool is_anchor(const struct search *search, struct picked_pixel at)
{
    struct rect ring = ring_of(search, at);
    uint8_t any = 0;
    for (int y = ring.y; y < ring.y + ring.height; y++) {
        const uint8_t *row = search->window.rows[y] + ring.x;
        any |= row[0] | row[ring.width / 2] | row[ring.width - 1];
    }
    return any & EDGEL_IS_STRONG;
}

INLINE void spread_from(struct search *search, struct picked_pixel at, bool goes_back)
{
    struct queue *queue = goes_back ? &search->back : &search->outwards;
    struct rect ring = ring_of(search, at);
    make_room(search, queue, (size_t)rect_area(ring));
    for (int y = ring.y; y < ring.y + ring.height; y++) {
        for (int x = ring.x; x < ring.x + ring.width; x++) {
            struct picked_pixel next = {x, y};
            bool is_weak = search->window.rows[y][x] != 0;
            if (is_weak & (is_waiting(search, next) == goes_back)) {
                flip_waiting(search, next);
                queue->at[queue->count++] = next;
            }
        }
    }
}

/* Breadth first, as is the second, so that each pixel is reached by its shortest path. */
static void flood_outwards(struct search *search)
{
    size_t done = 0;
    for (int steps = 0; steps < LONGEST_LINK; steps++) {
        for (size_t end = search->outwards.count; done < end; done++) {
            struct picked_pixel at = search->outwards.at[done];
            if (!is_anchor(search, at)) {
                spread_from(search, at, false);
                continue;
            }
            make_room(search, &search->back, 1);
            search->back.at[search->back.count++] = at;
        }
    }
}

static void flood_back(struct search *search)
{
    for (size_t i = 0; i < search->back.count; i++)
        flip_waiting(search, search->back.at[i]);
    size_t done = 0;
    for (int steps = 1; steps < LONGEST_LINK; steps++)
        for (size_t end = search->back.count; done < end; done++)
            spread_from(search, search->back.at[done], true);
}

void edgels_drop_unlinked(const struct tile *area, const struct raster *edgels, struct patch kept)
{
    struct picks loose = find_loose(area, edgels, kept.rect);
    if (loose.count == 0)
        return;
    struct rect window =
        rect_intersect(rect_grow(kept.rect, LONGEST_LINK), rect_grow(area->frame_state->padded, 1));
    struct search search = {area->scratch, .window = tile_view(area, edgels, window)};
    window = search.window.rect;
    search.is_waiting = scratch_take_zeroed(area->scratch, (size_t)rect_area(window) / 8 + 1, 1);
    make_room(&search, &search.outwards, (size_t)loose.count);
    for (int i = 0; i < loose.count; i++) {
        struct picked_pixel at = {loose.at[i].x - window.x, loose.at[i].y - window.y};
        flip_waiting(&search, search.outwards.at[search.outwards.count++] = at);
    }
    flood_outwards(&search);
    flood_back(&search);
    for (int i = 0; i < loose.count; i++)
        if (is_waiting(&search, search.outwards.at[i]))
            *(uint8_t *)patch_at(kept, loose.at[i].x, loose.at[i].y) = 0;
}
