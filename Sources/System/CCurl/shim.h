#pragma once
#include <curl/curl.h>

#include "../lazy.h"

#define SHELF_CURL_FUNCTIONS(X)                                                                           \
    X(curl_global_init) X(curl_easy_init) X(curl_easy_cleanup) X(curl_easy_setopt) X(curl_easy_getinfo)   \
    X(curl_easy_strerror) X(curl_slist_append) X(curl_slist_free_all) X(curl_multi_init)                  \
    X(curl_multi_cleanup) X(curl_multi_add_handle) X(curl_multi_remove_handle) X(curl_multi_perform)      \
    X(curl_multi_poll) X(curl_multi_info_read)
SHELF_LAZY_LIBRARY(CurlFunctions, shelf_load_curl, "libcurl.so.4", SHELF_CURL_FUNCTIONS)

// Swift cannot call variadic functions.

static inline void shelf_curl_set_number(CurlFunctions curl, CURL *handle, CURLoption option, long value) {
    curl.curl_easy_setopt(handle, option, value);
}

static inline void shelf_curl_set_pointer(CurlFunctions curl, CURL *handle, CURLoption option, const void *value) {
    curl.curl_easy_setopt(handle, option, value);
}

static inline void shelf_curl_set_callback(CurlFunctions curl, CURL *handle, CURLoption option,
                                           curl_write_callback value) {
    curl.curl_easy_setopt(handle, option, value);
}

static inline const char *shelf_curl_redirect(CurlFunctions curl, CURL *handle) {
    char *address = 0;
    curl.curl_easy_getinfo(handle, CURLINFO_REDIRECT_URL, &address);
    return address;
}

// Lets a cancelled transfer end without waiting for its name look-up.
static inline void shelf_curl_abandon_lookups(CurlFunctions curl, CURL *handle) {
#if LIBCURL_VERSION_NUM >= 0x075700
    curl.curl_easy_setopt(handle, CURLOPT_QUICK_EXIT, 1L);
#endif
}
