/* How many threads can really run at once. */
#pragma once

#include "base/common.h"

/* OMP_NUM_THREADS, else the least of the CPUs allowed and the cgroup's quota. */
int cores_available(void);
