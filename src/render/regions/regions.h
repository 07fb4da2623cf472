/* Segments a frame into connected areas of like colour, by seeded region growing. */
#pragma once

#include "image/rgba8.h"
#include "render/tiling/tile.h"

/* The box round what a frame shows, in cells of 2^level pixels. Of the copies round a frame that
 * wraps, it takes in `reach` pixels. */
struct rect cells_shown(const struct tile *frame, const struct raster *albedo, int reach,
                        int level);

/* RGBA8 cells, with a border of clear ones round `inner`. Their alpha says how solid they are: a
 * translucent body is, a faint glow is not. */
struct patch cells_read(const struct tile *frame, const struct raster *albedo, struct rect inner,
                        int level);

INLINE bool cell_is_solid(uint32_t cell)
{
    return cell >> 31;
}

/* 1 for what is as dark as ink. */
INLINE float cell_darkness(uint32_t color)
{
    return sat(2 -
               10 * max_of_three(channel_of(color, 0), channel_of(color, 1), channel_of(color, 2)));
}

INLINE int absolute(int value)
{
    return value < 0 ? -value : value;
}

/* In levels of grey, along the axes of opponent colours. */
INLINE int color_contrast(uint32_t a, uint32_t b)
{
    int red = byte_of(a, 0) - byte_of(b, 0), green = byte_of(a, 1) - byte_of(b, 1);
    int blue = byte_of(a, 2) - byte_of(b, 2);
    return (absolute(red + 2 * green + blue) + 3 * absolute(red - green) +
            absolute(2 * blue - red - green)) >>
           2;
}

/* In cells. A region counts for nothing at the least size, and in full from twice that. */
struct region_limits {
    float least_side;       /* of a square of its area */
    float least_width;      /* of a stroke of its area and perimeter */
    float least_dark_width; /* the same where it is as dark as ink */
    int tolerance;          /* a contrast within which a cell joins a region at once */
};

INLINE float share_past(float size, float least)
{
    return smoothstep(sat(size / max_float(least, TINY) - 1));
}

enum { NO_REGION = 0 };

struct regions {
    int32_t *labels;  /* by cell; from 1 up */
    uint32_t *ground; /* by cell: the colour of the core cell that it was reached from */
    float *weights;   /* by label, from 0 to 1 */
    int *areas;       /* by label, of its core */
    int label_count;  /* one more than the highest */
};

/* `is_core` marks solid cells that are like their neighbours. Each connected set of them that is
 * large enough is a region, and those then share out the other solid cells. */
struct regions regions_find(struct scratch *scratch, struct patch cells, const uint8_t *is_core,
                            struct region_limits limits);
