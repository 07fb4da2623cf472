#include "base/workers.h"

#include <omp.h>

void workers_run(int threads, void (*work)(void *context, int worker), void *context)
{
    if (threads <= 1) {
        work(context, 0);
        return;
    }
#pragma omp parallel num_threads(threads)
    work(context, omp_get_thread_num());
}
