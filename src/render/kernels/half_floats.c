#include "render/kernels/half_floats.h"

#include "base/maths.h"

enum { DROPPED_BITS = 13, LEAST_BITS = (127 - 24) << 23, HALF_SIGN = 0x8000 };

KERNEL(static, pack, (uint16_t * halves, const float *floats, int count), (halves, floats, count))
{
    EACH (i, count) {
        int32_t bits = bits_of(floats[i]);
        int32_t rounded = (bits & INT32_MAX) - LEAST_BITS + (1 << (DROPPED_BITS - 1));
        halves[i] = (uint16_t)(clamp_int(rounded >> DROPPED_BITS, 0, HALF_SIGN - 1) |
                               (bits >> 16 & HALF_SIGN));
    }
}

KERNEL(static, unpack, (float *floats, const uint16_t *halves, int count), (floats, halves, count))
{
    EACH (i, count) {
        uint32_t half = halves[i];
        uint32_t bits =
            (((half & (HALF_SIGN - 1)) << DROPPED_BITS) + LEAST_BITS) | (half & HALF_SIGN) << 16;
        floats[i] = float_of(bits);
    }
}

struct patch half_floats_pack(struct scratch *scratch, struct patch floats)
{
    struct patch halves = patch_new(scratch, floats.rect, sizeof(uint16_t));
    pack(halves.values, floats.values, rect_area(floats.rect));
    return halves;
}

struct patch half_floats_unpack(struct scratch *scratch, struct patch halves)
{
    struct patch floats = patch_new(scratch, halves.rect, sizeof(float));
    unpack(floats.values, halves.values, rect_area(halves.rect));
    return floats;
}
