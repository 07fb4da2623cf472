#include "render/lines/bridges.h"

#include <stdlib.h>

#include "base/maths.h"
#include "base/sparse.h"
#include "render/lines/edge_map.h"

/* An end points away from the mean of the edgels this near to it. */
enum { TAIL = 2 };

/* A bridge turns from that direction by no more than the angle with this cosine. */
#define LEAST_COSINE 0.55f

struct offset {
    int x, y;
};

/* An end's neighbours lie in one short arc of the ring round it. */
static bool is_loose_end(const uint8_t *at, int row)
{
    const int ring[] = {-row - 1, -row, -row + 1, 1, row + 1, row, row - 1, -1, -row - 1};
    int count = 0, arcs = 0;
    for (size_t i = 1; i < COUNT_OF(ring); i++) {
        count += at[ring[i]] != 0;
        arcs += at[ring[i]] && !at[ring[i - 1]];
    }
    return arcs == 1 && count <= 2;
}

static struct offset heading_of(const uint8_t *end, int row)
{
    struct offset heading = {0, 0};
    for (int y = -TAIL; y <= TAIL; y++)
        for (int x = -TAIL; x <= TAIL; x++)
            if (end[y * row + x] && end[y / TAIL * row + x / TAIL])
                heading = (struct offset){heading.x - x, heading.y - y};
    return heading;
}

/* The nearest thing to end on, with a preference for straight ahead; (0, 0) for none. */
static struct offset find_landing(const uint8_t *end, const uint8_t *alpha, int row)
{
    struct offset heading = heading_of(end, row), best = {0, 0};
    float heading_length = sqrtf(square(heading.x) + square(heading.y));
    float least_cost = LONGEST_BRIDGE + 1;
    for (int y = -LONGEST_BRIDGE; y <= LONGEST_BRIDGE; y++) {
        for (int x = -LONGEST_BRIDGE; x <= LONGEST_BRIDGE; x++) {
            if (!end[y * row + x] && alpha[y * row + x] >= 128)
                continue;
            float length = sqrtf(square(x) + square(y));
            float cosine = (x * heading.x + y * heading.y) / max_float(length * heading_length, 1);
            if (cosine >= LEAST_COSINE && length < least_cost * cosine) {
                least_cost = length / cosine;
                best = (struct offset){x, y};
            }
        }
    }
    return best;
}

static void lay_bridge(uint8_t *bridges, int row, struct offset landing)
{
    int steps = max_int(abs(landing.x), abs(landing.y));
    for (int i = 1; i < steps; i++) {
        int x = round_int((float)(i * landing.x) / steps);
        int y = round_int((float)(i * landing.y) / steps);
        bridges[y * row + x] = EDGEL_CENTRE;
    }
}

struct patch bridges_add(struct scratch *scratch, struct patch edgels, struct patch alpha)
{
    int row = edgels.rect.width, margin = LONGEST_BRIDGE * (row + 1);
    int end = rect_area(edgels.rect) - margin;
    struct patch bridged = patch_new(scratch, edgels.rect, 1);
    patch_paste(bridged, edgels);
    const uint8_t *from = edgels.values, *alphas = alpha.values;
    for (int i = next_nonzero(from, margin, end); i < end; i = next_nonzero(from, i + 1, end))
        if (is_loose_end(from + i, row))
            lay_bridge((uint8_t *)bridged.values + i, row, find_landing(from + i, alphas + i, row));
    return bridged;
}
