/* The time of day, as files have it. */
#pragma once

#include "base/common.h"

/* In nanoseconds. */
int64_t clock_now(void);

void clock_sleep(int64_t nanoseconds);
