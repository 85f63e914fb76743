// ICU's transliteration, under names that Swift can follow.
#pragma once
#include <unicode/utrans.h>

// NULL if ICU has no such rules.
static inline void *shelf_open_transliterator(const uint16_t *name, int32_t length) {
    UErrorCode status = U_ZERO_ERROR;
    UTransliterator *rules = utrans_openU(name, length, UTRANS_FORWARD, NULL, 0, NULL, &status);
    return U_FAILURE(status) ? NULL : rules;
}

// Changes the text in place, and returns its new length, or -1 if there is no room.
static inline int32_t shelf_transliterate(void *rules, uint16_t *text, int32_t length, int32_t room) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t limit = length;
    utrans_transUChars((UTransliterator *)rules, text, &length, room, 0, &limit, &status);
    return U_FAILURE(status) ? -1 : length;
}
