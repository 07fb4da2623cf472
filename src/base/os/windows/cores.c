#include "base/os/cores.h"

#include <omp.h>

int cores_available(void)
{
    return clamp_int(omp_get_max_threads(), 1, LIMIT_THREADS);
}
