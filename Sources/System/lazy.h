// Loads a shared library on first use, so that commands that do not need it do not pay for linking it.
//
//     #define CURL_FUNCTIONS(X) X(curl_easy_init) X(curl_easy_cleanup)
//     SHELF_LAZY_LIBRARY(CurlFunctions, shelf_load_curl, "libcurl.so.4", CURL_FUNCTIONS)
//
// This declares a struct of pointers to functions or variables, typed by the library's own header, and a loader
// that fills it. The loader returns NULL, or the reason why it failed.
#pragma once
#include <dlfcn.h>

#define SHELF_LAZY_FIELD(name) __typeof__(name) *name;
#define SHELF_LAZY_BIND(name) \
    if (!(functions->name = (__typeof__(name) *)dlsym(library, #name))) return dlerror();

#define SHELF_LAZY_LIBRARY(Functions, load, file, LIST)    \
    typedef struct {                                       \
        LIST(SHELF_LAZY_FIELD)                             \
    } Functions;                                           \
    static inline const char *load(Functions *functions) { \
        void *library = dlopen(file, RTLD_LAZY);           \
        if (!library) return dlerror();                    \
        LIST(SHELF_LAZY_BIND)                              \
        return 0;                                          \
    }
