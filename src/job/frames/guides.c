/* Black runs along the top and the left mark what stretches, and those along the bottom and the
 * right the content. An atlas has room for one run an axis, so several count as one. */
#include "job/frames/guides.h"

#include <string.h>

/* Reads the row (axis 0) or column at `line`. Without a run, `sides` stay as they are. */
static bool read_guide(const struct bitmap *image, int axis, int line, int sides[2])
{
    static const uint8_t black[4] = {0, 0, 0, 255};
    int length = (axis ? image->height : image->width) - 2;
    bool is_found = false;
    for (int i = 0; i < length; i++) {
        const uint8_t *pixel = axis ? bitmap_at(image, line, i + 1) : bitmap_at(image, i + 1, line);
        if (memcmp(pixel, black, sizeof black) != 0)
            continue;
        sides[0] = is_found ? sides[0] : i;
        sides[1] = length - 1 - i;
        is_found = true;
    }
    return is_found;
}

struct landmarks guides_read(const struct bitmap *image)
{
    struct landmarks marks = {.content.sides = {{-1, -1}, {-1, -1}}};
    for (int axis = 0; axis < 2; axis++) {
        int last = (axis ? image->width : image->height) - 1;
        marks.borders.is_set |= read_guide(image, axis, 0, marks.borders.sides[axis]);
        marks.content.is_set |= read_guide(image, axis, last, marks.content.sides[axis]);
    }
    return marks;
}
