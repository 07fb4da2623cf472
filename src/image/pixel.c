#include "image/pixel.h"

#include <inttypes.h>

bool image_size_check(const char *name, int64_t width, int64_t height, struct diag *diag)
{
    if (width > LIMIT_IMAGE_SIDE || height > LIMIT_IMAGE_SIDE)
        return diag_fail(diag, "%s: %" PRId64 "x%" PRId64 " is past the limit of 65,535 a side",
                         name, width, height);
    if (width * height > LIMIT_IMAGE_PIXELS)
        return diag_fail(diag, "%s: %" PRId64 "x%" PRId64 " is past the limit of 2^28 pixels", name,
                         width, height);
    return true;
}
