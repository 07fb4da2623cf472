/* A wholly opaque frame is open. The others of a sheet get one answer, so that no frame of an
 * animation differs from the next: they are open if it is a tileset, which it is if a fifth of its
 * frames have art that runs squarely out of opposite sides.
 *
 * Art that was cropped meets a side as a tangent does, and widens inwards. A tile's art is cut off:
 * it is as wide a little way in as on the border, and the same on the opposite side. */
#include "guess/frame_edge.h"

#include "image/rgba8.h"

/* Where art is solid, at one place along two opposite sides. */
enum { NEAR_BORDER = 1, NEAR_INSIDE = 2, FAR_INSIDE = 4, FAR_BORDER = 8, ALL_FOUR = 15 };

enum {
    INSIDE_DEPTH = 2,
    LONG_RUN = 64, /* from a corner, a run this long or a quarter of the side may end as it likes */
    DECISIVE_FRAMES = 64,
};

size_t edge_tally_bytes(const struct layout *layout)
{
    size_t bytes = 1;
    for (int i = 0; i < layout->frame_count; i++)
        bytes += sizeof(struct frame_border) + (size_t)layout->frames[i].source.width;
    return bytes;
}

static bool is_tile_sized(const struct edge_tally *tally, const struct frame *frame)
{
    return frame->full_width == tally->tile_width && frame->full_height == tally->tile_height;
}

/* Tiles are of one size, which is found by Boyer and Moore's majority vote. Backdrops and panels
 * among the sprites of an atlas make it no tileset. */
void edge_tally_start(struct edge_tally *tally, const struct layout *layout, void *memory)
{
    *tally = (struct edge_tally){.layout = layout, .borders = memory};
    uint8_t *columns = (uint8_t *)(tally->borders + layout->frame_count);
    for (int i = 0, lead = 0; i < layout->frame_count; i++) {
        const struct frame *frame = &layout->frames[i];
        if (lead == 0) {
            tally->tile_width = frame->full_width;
            tally->tile_height = frame->full_height;
        }
        lead += is_tile_sized(tally, frame) ? 1 : -1;
        tally->borders[i] =
            (struct frame_border){.columns = columns, .has_gaps = frame_is_trimmed(frame)};
        columns += frame->source.width;
    }
}

/* Takes place `at` of `side` places, and returns whether that shows a run to be square. */
static bool crossing_step(struct crossing *crossing, uint8_t met, int at, int side)
{
    bool is_last = at == side - 1, is_square = false;
    if (met == ALL_FOUR && crossing->length++ == 0) {
        crossing->starts_at_corner = at == 0;
        crossing->starts_squarely = crossing->previous == 0;
    }
    if (crossing->length >= 2) {
        bool is_at_corner = crossing->starts_at_corner || (is_last && met == ALL_FOUR);
        bool ends_squarely = met == 0 || (is_last && met == ALL_FOUR);
        is_square = (crossing->starts_squarely && ends_squarely) ||
                    (is_at_corner && crossing->length >= min_int(side / 4, LONG_RUN));
    }
    crossing->length = met == ALL_FOUR ? crossing->length : 0;
    crossing->previous = met;
    return is_square;
}

static uint8_t if_solid(uint32_t pixel, uint8_t bits)
{
    return pixel >> 31 ? bits : 0;
}

/* Which of the four places is `at`, in a line of this length. */
static uint8_t places_at(int at, int length)
{
    int depth = min_int(INSIDE_DEPTH, length - 1);
    return (at == 0 ? NEAR_BORDER : 0) | (at == depth ? NEAR_INSIDE : 0) |
           (at == length - 1 - depth ? FAR_INSIDE : 0) | (at == length - 1 ? FAR_BORDER : 0);
}

static bool is_opaque(const uint32_t *row, int width)
{
    uint32_t all = ~0U;
    for (int x = 0; x < width; x++)
        all &= row[x];
    return byte_of(all, 3) == 255;
}

/* Whether the stored pixels reach from one side of the untrimmed frame to the other. */
static bool spans(const struct frame *frame, bool across_sheet)
{
    struct rect art = frame_art(frame);
    return across_sheet == !(frame->turn & TURN_SWAPS) ? art.width == frame->full_width
                                                       : art.height == frame->full_height;
}

static void add_row(struct frame_border *border, const struct frame *frame, const uint32_t *row,
                    int y)
{
    int width = frame->source.width, depth = min_int(INSIDE_DEPTH, width - 1);
    border->has_art = border->has_art || any_is_visible(row, width);
    border->has_gaps = border->has_gaps || !is_opaque(row, width);
    uint8_t met = if_solid(row[0], NEAR_BORDER) | if_solid(row[depth], NEAR_INSIDE) |
                  if_solid(row[width - 1 - depth], FAR_INSIDE) |
                  if_solid(row[width - 1], FAR_BORDER);
    border->sides_met |= met & (NEAR_BORDER | FAR_BORDER);
    border->runs_through |=
        crossing_step(&border->across, met, y, frame->source.height) && spans(frame, true);
    uint8_t places = places_at(y, frame->source.height);
    for (int x = 0; places && x < width; x++)
        border->columns[x] |= if_solid(row[x], places);
}

static void complete(struct edge_tally *tally, struct frame_border *border,
                     const struct frame *frame)
{
    struct crossing down = {0};
    for (int x = 0; x < frame->source.width; x++) {
        uint8_t met = border->columns[x];
        border->sides_met |= (met & (NEAR_BORDER | FAR_BORDER)) << 4;
        border->runs_through |=
            crossing_step(&down, met, x, frame->source.width) && spans(frame, false);
    }
    border->runs_through |= !border->has_gaps;
    border->is_complete = true;
    tally->complete++;
    tally->with_art += border->has_art;
    tally->opaque += !border->has_gaps;
}

void edge_tally_add(struct edge_tally *tally, const struct frame_rows *rows)
{
    const struct frame *frame = rows->frame;
    struct frame_border *border = &tally->borders[rows->number];
    bool ran_through = border->runs_through;
    for (int y = rows->first; y < rows->end; y++)
        add_row(border, frame, frame_row(rows, rows->albedo, y), y - frame->source.y);
    if (frame_rows_are_last(rows))
        complete(tally, border, frame);
    tally->running_through += border->runs_through && !ran_through && is_tile_sized(tally, frame);
}

bool edge_tally_decide(struct edge_tally *tally)
{
    if (tally->is_decided)
        return true;
    const struct layout *layout = tally->layout;
    int through = layout->figure_side ? 0 : tally->running_through, judged = tally->with_art;
    int at_most = judged + layout->frame_count - tally->complete;
    bool is_tileset = through > 0 && 5 * through >= at_most;
    if (judged >= DECISIVE_FRAMES && 2 * through > judged)
        is_tileset = true;
    tally->is_decided = is_tileset || tally->complete == layout->frame_count ||
                        (judged >= DECISIVE_FRAMES && 20 * through < judged);
    tally->answer = is_tileset ? EDGES_OPEN : tally->opaque ? EDGES_MIXED : EDGES_CLOSED;
    return tally->is_decided;
}

bool edge_is_open(const struct edge_tally *tally, int frame)
{
    const struct frame_border *border = &tally->borders[frame];
    return tally->answer == EDGES_OPEN || (border->is_complete && !border->has_gaps);
}

bool edge_is_known(const struct edge_tally *tally, int frame)
{
    return edge_is_open(tally, frame) || (tally->is_decided && tally->borders[frame].has_gaps);
}

bool edge_is_cropped(const struct edge_tally *tally, int frame)
{
    return __builtin_popcount(tally->borders[frame].sides_met) >= 3;
}
