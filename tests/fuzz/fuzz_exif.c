/* No segment makes the Exif or MPF reader look outside it. */
#include "codec/exif.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    exif_read(&(struct exif){0}, data, size);
    mpf_further_pictures(data, size);
    return 0;
}
