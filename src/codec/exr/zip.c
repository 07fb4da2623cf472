/* Before a chunk is deflated, its even bytes are put before its odd ones, and each byte is replaced
 * by 128 plus its difference from the one before. */
#include "codec/exr/zip.h"

#include <string.h>

#include "base/kernel.h"

typedef uint8_t byte_x16 __attribute__((vector_size(16)));

/* Lanes move up by `n`, and zeros come in. */
#define SHIFTED(bytes, n)                                                                         \
    __builtin_shufflevector((byte_x16){0}, bytes, 16 - (n), 17 - (n), 18 - (n), 19 - (n),         \
                            20 - (n), 21 - (n), 22 - (n), 23 - (n), 24 - (n), 25 - (n), 26 - (n), \
                            27 - (n), 28 - (n), 29 - (n), 30 - (n), 31 - (n))

/* A prefix sum, in four doubling steps a vector. */
KERNEL(static, sum_differences, (uint8_t * bytes, size_t size), (bytes, size))
{
    byte_x16 carry = (byte_x16){0} + 128, sums;
    for (size_t i = 0; i < size; i += sizeof sums) {
        memcpy(&sums, bytes + i, sizeof sums);
        sums += 128;
        sums += SHIFTED(sums, 1);
        sums += SHIFTED(sums, 2);
        sums += SHIFTED(sums, 4);
        sums += SHIFTED(sums, 8);
        byte_x16 result = sums + carry;
        memcpy(bytes + i, &result, sizeof result);
        carry += sums[15];
    }
}

KERNEL(static, interleave, (uint16_t * pairs, const uint8_t *even, const uint8_t *odd, int count),
       (pairs, even, odd, count))
{
    EACH (i, count)
        pairs[i] = (uint16_t)(even[i] | odd[i] << 8);
}

/* Samples have two bytes or four, so the size is even. */
bool exr_unzip(struct libdeflate_decompressor *inflater, const uint8_t *packed, size_t packed_size,
               uint8_t *bytes, uint8_t *spare, size_t size)
{
    if (libdeflate_zlib_decompress(inflater, packed, packed_size, spare, size, NULL) !=
        LIBDEFLATE_SUCCESS)
        return false;
    sum_differences(spare, size);
    interleave((uint16_t *)bytes, spare, spare + size / 2, (int)(size / 2));
    return true;
}
