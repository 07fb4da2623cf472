/* Grey-level morphology on bytes, with a square as the structuring element. */
#pragma once

#include "render/kernels/patch.h"

/* The largest and the least value within `radius` along each axis. The results cover the same
 * rectangle, and hold from `radius` within its border. */
struct patch bytes_dilate(struct scratch *scratch, struct patch bytes, int radius);
struct patch bytes_erode(struct scratch *scratch, struct patch bytes, int radius);

struct byte_extremes {
    struct patch least, most;
    int radius;
};

/* Both, going on from those within a smaller radius. Within 0, they are the bytes themselves. */
struct byte_extremes bytes_extremes(struct scratch *scratch, struct byte_extremes nearer,
                                    int radius);

/* Of RGBA8 pixels. */
struct patch bytes_of_alpha(struct scratch *scratch, struct patch pixels);

enum { GRAY_CHANNEL = 4 };

/* Raises `contrast` to how far each pixel stands out in one channel of RGBA8, or in luminance, as
 * part of something that is darker or lighter than both of its sides, and at most twice that radius
 * wide. A strip along the silhouette has only one side. The result holds from twice the radius
 * within the border. */
void top_hats_add(struct scratch *scratch, struct patch contrast, struct patch pixels, int channel,
                  int dark_radius, int light_radius);
