// ICU's codes and names of languages, under names that do not change with its version.
#pragma once
#include <unicode/uloc.h>

// The shortest code of a language: `de` for `deu`. Returns its length.
static inline int shelf_language_code(const char *language, char *code, int room) {
    UErrorCode status = U_ZERO_ERROR;
    int length = uloc_getLanguage(language, code, room, &status);
    return U_FAILURE(status) ? 0 : length;
}

// What a language is called in another. Returns the length of the name.
static inline int shelf_language_name(const char *language, const char *spoken, uint16_t *name, int room) {
    UErrorCode status = U_ZERO_ERROR;
    int length = uloc_getDisplayLanguage(language, spoken, (UChar *)name, room, &status);
    return U_FAILURE(status) ? 0 : length;
}
