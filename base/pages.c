#include "base/pages.h"

#include <glib.h>
#include <string.h>
#include <sys/mman.h>

void *base_pages_new(size_t size_bytes)
{
    void *pages = g_aligned_alloc(1, size_bytes, MIN(size_bytes, BASE_HUGE_PAGE_BYTES));
#ifdef MADV_HUGEPAGE
    madvise(pages, size_bytes, MADV_HUGEPAGE);
#endif
    return memset(pages, 0, size_bytes);
}
