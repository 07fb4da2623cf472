/* Windows has no aligned memory that free() takes, and huge pages only for privileged users. */
#include "base/os/pages.h"

#include <stdlib.h>

void *memory_for_pixels(size_t bytes)
{
    return malloc(bytes + 1);
}

void pages_keep_freed(void)
{
}

void pages_share_one_heap(void)
{
}
