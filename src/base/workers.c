#include "base/workers.h"

#include <omp.h>
#include <stdatomic.h>

static atomic_int teams_starting;

bool workers_are_starting(void)
{
    return teams_starting > 0;
}

void workers_run(int threads, void (*work)(void *context, int worker), void *context)
{
    if (threads <= 1) {
        work(context, 0);
        return;
    }
    teams_starting++;
#pragma omp parallel num_threads(threads)
    {
        if (omp_get_thread_num() == 0)
            teams_starting--;
        work(context, omp_get_thread_num());
    }
}
