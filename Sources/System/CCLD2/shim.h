// CLD2's headers are C++, so the two functions that Shelf calls are looked up under their mangled names.
#pragma once
#include <dlfcn.h>
#include <stdbool.h>

typedef struct {
    int (*detect)(const char *text, int length, bool is_plain, bool *is_reliable, int *valid_length);
    const char *(*code)(int language);
} CLD2Functions;

static inline bool shelf_load_cld2(CLD2Functions *functions) {
    void *library = dlopen("libcld2.so.0", RTLD_LAZY);
    if (!library) return false;
    functions->detect = (__typeof__(functions->detect))dlsym(library, "_ZN4CLD223DetectLanguageCheckUTF8EPKcibPbPi");
    functions->code = (__typeof__(functions->code))dlsym(library, "_ZN4CLD212LanguageCodeENS_8LanguageE");
    return functions->detect && functions->code;
}
