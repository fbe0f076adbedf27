/* The pages of the manual. */
#pragma once

#include "tests/harness.h"

/* Their paths under the source folder. */
GStrv test_pages(void);

/* NULL if there is no such page. */
char *test_page_text(const char *path);
