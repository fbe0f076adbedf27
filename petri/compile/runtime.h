/* What every compiled net starts with: the headers that the interpreter itself was built from. */
#pragma once

#include <glib.h>

/* The whole C file for a translation. The caller frees it. */
char *petri_runtime_around(const char *translation);

/* The addresses of the functions and tables that those headers only declare. A compiled net is
 * handed them, so the program need export nothing. The caller frees the array. */
const void **petri_runtime_imports(void);
