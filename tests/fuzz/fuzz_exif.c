/* No APP1 segment makes the EXIF reader look outside it. */
#include "codec/exif.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct orientation orientation;
    exif_read_orientation(data, size, &orientation);
    return 0;
}
