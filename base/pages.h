/* Memory that is read at random places. With small pages, most reads would wait for an address too.
 */
#pragma once

#include <stddef.h>

enum { BASE_HUGE_PAGE_BYTES = 2 << 20 };

/* All zero, and in huge pages if the system has them. The size is a power of two, and
 * g_aligned_free frees it. */
void *base_pages_new(size_t size_bytes);
