#include "measure/http/library.h"

#include "base/error.h"

#include <dlfcn.h>
#include <string.h>

/* `function` is the address of a pointer to a function, which ISO C will not assign from dlsym. */
static bool find(void *library, const char *name, void *function)
{
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address != NULL;
}

bool measure_curl_load(MeasureCurl *curl, GError **error)
{
    void *library = dlopen("libcurl.so.4", RTLD_NOW);
    if (!library)
        library = dlopen("libcurl-gnutls.so.4", RTLD_NOW);
#define FIND(name) &&find(library, "curl_" #name, (void *)&curl->name)
    bool is_whole = library MEASURE_CURL_FUNCTIONS(FIND);
    if (is_whole && curl->global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK)
        return true;
    g_set_error(error, BASE_ERROR, BASE_ERROR_INPUT,
                "measuring a server needs libcurl (Debian's package libcurl4): %s",
                is_whole ? "it failed to start" : dlerror());
    return false;
}
