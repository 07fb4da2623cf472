/* Each side of the frame is taken alone. The art is probed inwards from that side, along every
 * row or column, and the line may cover a third of the first stretch that is solid. */
#include "render/outline/cramped.h"

#include "base/maths.h"

enum { ART_PER_LINE = 3 };

struct side {
    int dx, dy; /* inwards */
};

static const struct side sides[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

/* Enough to tell that art which begins under the line is thick enough for all of it. */
static int probe_depth(float width)
{
    return ceil_int(ART_PER_LINE * width);
}

int cramped_halo(const struct render *render, const struct frame_state *frame_state, float width)
{
    return frame_state->wraps || render->layout->pad >= width ? 0 : probe_depth(width);
}

/* The part of `frame` that lies within `depth` of one side. */
static struct rect along_side(struct rect frame, struct side side, int depth)
{
    return rect_intersect(frame, rect_move(frame, side.dx * min_int(depth - frame.width, 0),
                                           side.dy * min_int(depth - frame.height, 0)));
}

struct probe {
    const uint8_t *alpha; /* at the side */
    ptrdiff_t step;
    int depth, span; /* of the probe, and of the frame */
};

/* How far from the side the line reaches. Art that spans the frame has it on both sides. */
static float reach_along(struct probe probe, float width, float level)
{
    int first = 0, end;
    while (first < probe.depth && probe.alpha[first * probe.step] < level)
        first++;
    for (end = first; end < probe.depth && probe.alpha[end * probe.step] >= level;)
        end++;
    float thickness = (float)(end - first);
    if (end == probe.depth)
        thickness = probe.span / 2.f - first;
    return min_float(width, first + max_float(thickness, 0) / ART_PER_LINE);
}

static void cover_side(float *coverage, const struct surface *surface, struct side side,
                       float width, float level)
{
    const struct tile *tile = surface->tile;
    struct rect frame = tile->frame_state->padded;
    struct rect inked = rect_intersect(along_side(frame, side, ceil_int(width)), surface->rect);
    if (rect_is_empty(inked))
        return;
    struct rect probed = along_side(frame, side, probe_depth(width));
    probed = side.dx ? (struct rect){probed.x, inked.y, probed.width, inked.height}
                     : (struct rect){inked.x, probed.y, inked.width, probed.height};
    struct patch alpha = tile_read_alpha(tile, probed);
    struct rect starts = along_side(probed, side, 1);
    struct probe probe = {.step = side.dx + side.dy * probed.width,
                          .depth = side.dx ? probed.width : probed.height,
                          .span = side.dx ? frame.width : frame.height};
    for (int i = 0; i < rect_area(starts); i++) {
        int x = starts.x + i % starts.width, y = starts.y + i / starts.width;
        probe.alpha = patch_at(alpha, x, y);
        float reach = reach_along(probe, width, level);
        if (!tile->look->antialias)
            reach = (float)(int)reach;
        for (int inset = 0; inset < reach; inset++, x += side.dx, y += side.dy) {
            if (rect_is_empty(rect_intersect(inked, (struct rect){x, y, 1, 1})))
                continue;
            float *pixel = coverage + rect_index(surface->rect, x, y);
            *pixel = max_float(*pixel, sat(reach - inset));
        }
    }
}

static bool is_cramped(const struct tile *tile, struct rect rect, float width)
{
    const struct frame_state *frame_state = tile->frame_state;
    struct rect roomy = rect_grow(frame_state->padded, -ceil_int(width));
    return !frame_state->is_open && cramped_halo(tile->render, frame_state, width) &&
           !rect_contains(roomy, rect);
}

void cramped_mark(const struct tile *area, float width, struct patch marks)
{
    if (!is_cramped(area, marks.rect, width))
        return;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        struct rect band = rect_intersect(
            along_side(area->frame_state->padded, sides[i], ceil_int(width)), marks.rect);
        for (int y = band.y; band.width > 0 && y < band.y + band.height; y++)
            memset(patch_at(marks, band.x, y), 1, (size_t)band.width);
    }
}

float *cramped_coverage(const struct surface *surface, float width, float level)
{
    if (!is_cramped(surface->tile, surface->rect, width))
        return NULL;
    float *coverage = surface_filled(surface, 0);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        cover_side(coverage, surface, sides[i], width, level);
    return coverage;
}
