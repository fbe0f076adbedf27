/* libcurl, loaded when it is needed. Linked in, it and its own libraries would more than double the
 * time that every command takes to start. */
#pragma once

#define CURL_DISABLE_TYPECHECK
#include <curl/curl.h>
#include <glib.h>
#include <stdbool.h>

// clang-format off
#define MEASURE_CURL_FUNCTIONS(EACH)                                                               \
    EACH(global_init) EACH(global_cleanup) EACH(slist_append) EACH(slist_free_all)                 \
    EACH(easy_init) EACH(easy_cleanup) EACH(easy_setopt) EACH(easy_getinfo) EACH(easy_strerror)    \
    EACH(multi_init) EACH(multi_cleanup) EACH(multi_setopt) EACH(multi_add_handle)                 \
    EACH(multi_remove_handle) EACH(multi_socket_action) EACH(multi_info_read)
// clang-format on

#define MEASURE_CURL_MEMBER(name) __typeof__(curl_##name) *(name);

typedef struct {
    MEASURE_CURL_FUNCTIONS(MEASURE_CURL_MEMBER)
} MeasureCurl;

/* After success, call `global_cleanup` when done. The library stays loaded. */
bool measure_curl_load(MeasureCurl *curl, GError **error);
