/* Most of a picture is smooth, and telling so costs much less than an operator does. */
#pragma once

#include "render/lines/operators.h"

/* The part of `rect` where an operator that reads no blur may respond with more than `least`. The
 * operand covers what that reads, and a pixel more; its `visible` is not read. */
struct rect quiet_trimmed(struct scratch *scratch, const struct operand *source, struct rect rect,
                          float least);
