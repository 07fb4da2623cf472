/* Responses wait for their neighbourhood in 16 bits: a sign, five of exponent and ten of fraction.
 * Their magnitudes come back between 2^-24, which is as good as none, and 256. */
#pragma once

#include "render/kernels/patch.h"

struct patch half_floats_pack(struct scratch *scratch, struct patch floats);
struct patch half_floats_unpack(struct scratch *scratch, struct patch halves);
