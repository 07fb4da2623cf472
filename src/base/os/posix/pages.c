#include "base/os/pages.h"

#include <stdlib.h>
#include <sys/mman.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

void *memory_for_pixels(size_t bytes)
{
    enum { HUGE_PAGE = 2 << 20 };
    bool is_large = bytes >= 2 * HUGE_PAGE;
    void *memory;
    if (posix_memalign(&memory, is_large ? HUGE_PAGE : CACHE_LINE, bytes + 1) != 0)
        return NULL;
#ifdef MADV_HUGEPAGE
    if (is_large)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
}

void pages_keep_freed(void)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

void pages_share_one_heap(void)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
#endif
}
