/* A JPEG, with the segments that we parse ourselves, is read or refused with a message. */
#include "../unit/codec_support.h"

enum { MOST_PIXELS = 1 << 14 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size > 0 && data[0] == 0xff)
        read_or_refuse(data, size, MOST_PIXELS);
    return 0;
}
