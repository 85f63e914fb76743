// ICU renames its functions with macros (ucol_open becomes ucol_open_72), which Swift cannot follow.
// Each one that Shelf uses is given a stable name here: shelf_ucol_open.
#pragma once
#include <dlfcn.h>
#include <stdio.h>
#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/ucol.h>
#include <unicode/uloc.h>
#include <unicode/ulocdata.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/uset.h>
#include <unicode/utrans.h>
#include <unistd.h>

// Each of ICU's two halves is loaded on first use. Its absence ends the program: no other sort keys or folded words may
// be stored in the place of its own.
static inline void *shelf_find_in_icu(const char *file, const char *name, void **known) {
    void *function = __atomic_load_n(known, __ATOMIC_ACQUIRE);
    if (function) return function;
    void *library = dlopen(file, RTLD_LAZY);
    if (!library || !(function = dlsym(library, name))) {
        fprintf(stderr, "Could not load ICU: %s.\n", dlerror());
        fputs("If it is missing or damaged, install the package libicu" U_ICU_VERSION_SHORT " again.\n", stderr);
        _exit(1);
    }
    __atomic_store_n(known, function, __ATOMIC_RELEASE);
    return function;
}

#define SHELF_QUOTED(name) #name
#define SHELF_FROM(file, name)                                                                       \
    ({                                                                                               \
        static void *known;                                                                          \
        (__typeof__(name) *)shelf_find_in_icu(file U_ICU_VERSION_SHORT, SHELF_QUOTED(name), &known); \
    })
#define SHELF_UC(name) SHELF_FROM("libicuuc.so.", name)
#define SHELF_I18N(name) SHELF_FROM("libicui18n.so.", name)
#define SHELF_ICU(Result, name, parameters, arguments) \
    static inline Result shelf_##name parameters { return SHELF_UC(name) arguments; }
#define SHELF_ICU_I18N(Result, name, parameters, arguments) \
    static inline Result shelf_##name parameters { return SHELF_I18N(name) arguments; }

// The larger half brings the other with it.
static inline void shelf_load_icu(void) { (void)SHELF_I18N(ucol_open); }

SHELF_ICU(int32_t, u_getIntPropertyValue, (UChar32 scalar, UProperty property), (scalar, property))
SHELF_ICU(UScriptCode, uscript_getScript, (UChar32 scalar, UErrorCode *status), (scalar, status))
SHELF_ICU(const char *, uscript_getName, (UScriptCode script), (script))
SHELF_ICU(const UNormalizer2 *, unorm2_getNFCInstance, (UErrorCode *status), (status))
SHELF_ICU(const UNormalizer2 *, unorm2_getNFDInstance, (UErrorCode *status), (status))
SHELF_ICU(const UNormalizer2 *, unorm2_getNFKCCasefoldInstance, (UErrorCode *status), (status))
SHELF_ICU(int32_t, unorm2_normalize,
          (const UNormalizer2 *form, const UChar *text, int32_t length, UChar *result, int32_t room, UErrorCode *status),
          (form, text, length, result, room, status))
SHELF_ICU(UConverter *, ucnv_open, (const char *name, UErrorCode *status), (name, status))
SHELF_ICU(void, ucnv_close, (UConverter *converter), (converter))
SHELF_ICU(int8_t, ucnv_getMinCharSize, (const UConverter *converter), (converter))
SHELF_ICU(UConverterType, ucnv_getType, (const UConverter *converter), (converter))
SHELF_ICU(int32_t, ucnv_toUChars,
          (UConverter *converter, UChar *result, int32_t room, const void *bytes, int32_t length, UErrorCode *status),
          (converter, result, room, (const char *)bytes, length, status))
SHELF_ICU(void, uset_close, (USet *set), (set))
SHELF_ICU(int32_t, uset_getRangeCount, (const USet *set), (set))
SHELF_ICU(UChar32, u_charMirror, (UChar32 scalar), (scalar))
SHELF_ICU(UBiDi *, ubidi_open, (void), ())
SHELF_ICU(void, ubidi_close, (UBiDi *order), (order))
SHELF_ICU(void, ubidi_setPara,
          (UBiDi *order, const UChar *text, int32_t length, UBiDiLevel level, UBiDiLevel *levels, UErrorCode *status),
          (order, text, length, level, levels, status))
SHELF_ICU(UBiDiLevel, ubidi_getLevelAt, (const UBiDi *order, int32_t index), (order, index))
SHELF_ICU(void, ubidi_reorderVisual, (const UBiDiLevel *levels, int32_t length, int32_t *map), (levels, length, map))
SHELF_ICU(UBreakIterator *, ubrk_open,
          (UBreakIteratorType type, const char *locale, const UChar *text, int32_t length, UErrorCode *status),
          (type, locale, text, length, status))
SHELF_ICU(void, ubrk_close, (UBreakIterator *breaks), (breaks))
SHELF_ICU(int32_t, ubrk_next, (UBreakIterator *breaks), (breaks))

// The text is UTF-8, and the breaks are then told in its bytes. It is not copied.
static inline void shelf_ubrk_set_bytes(UBreakIterator *breaks, const uint8_t *bytes, int32_t length, UErrorCode *status) {
    UText text = UTEXT_INITIALIZER;
    SHELF_UC(utext_openUTF8)(&text, (const char *)bytes, length, status);
    SHELF_UC(ubrk_setUText)(breaks, &text, status);
    SHELF_UC(utext_close)(&text);
}

static inline void shelf_uset_getRange(const USet *set, int32_t index, UChar32 *first, UChar32 *last) {
    UErrorCode status = U_ZERO_ERROR;
    SHELF_UC(uset_getItem)(set, index, first, last, NULL, 0, &status);
}

// Bytes that the encoding does not have become an error, not a replacement character.
static inline void shelf_ucnv_stop_at_errors(UConverter *converter, UErrorCode *status) {
    SHELF_UC(ucnv_setToUCallBack)(converter, SHELF_UC(UCNV_TO_U_CALLBACK_STOP), NULL, NULL, NULL, status);
}

// The shortest code of a language: `de` for `deu`. Returns its length.
static inline int shelf_language_code(const char *language, char *code, int room) {
    UErrorCode status = U_ZERO_ERROR;
    int length = SHELF_UC(uloc_getLanguage)(language, code, room, &status);
    return U_FAILURE(status) ? 0 : length;
}

// What a language is called in another. Returns the length of the name.
static inline int shelf_language_name(const char *language, const char *spoken, uint16_t *name, int room) {
    UErrorCode status = U_ZERO_ERROR;
    int length = SHELF_UC(uloc_getDisplayLanguage)(language, spoken, (UChar *)name, room, &status);
    return U_FAILURE(status) ? 0 : length;
}

SHELF_ICU_I18N(UCollator *, ucol_open, (const char *locale, UErrorCode *status), (locale, status))
SHELF_ICU_I18N(void, ucol_setAttribute,
               (UCollator *collator, UColAttribute name, UColAttributeValue value, UErrorCode *status),
               (collator, name, value, status))
SHELF_ICU_I18N(int32_t, ucol_getSortKey,
               (const UCollator *collator, const UChar *text, int32_t length, uint8_t *key, int32_t room),
               (collator, text, length, key, room))

// The letters that a language is usually written with, or NULL.
static inline USet *shelf_open_exemplars(const char *language, UErrorCode *status) {
    ULocaleData *data = SHELF_I18N(ulocdata_open)(language, status);
    if (!data) return NULL;
    USet *set = SHELF_I18N(ulocdata_getExemplarSet)(data, NULL, 0, ULOCDATA_ES_STANDARD, status);
    SHELF_I18N(ulocdata_close)(data);
    return set;
}

// NULL if ICU has no such rules.
static inline void *shelf_open_transliterator(const uint16_t *name, int32_t length) {
    UErrorCode status = U_ZERO_ERROR;
    UTransliterator *rules = SHELF_I18N(utrans_openU)(name, length, UTRANS_FORWARD, NULL, 0, NULL, &status);
    return U_FAILURE(status) ? NULL : rules;
}

// Changes the text in place, and returns its new length, or -1 if there is no room.
static inline int32_t shelf_transliterate(void *rules, uint16_t *text, int32_t length, int32_t room) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t limit = length;
    SHELF_I18N(utrans_transUChars)((UTransliterator *)rules, text, &length, room, 0, &limit, &status);
    return U_FAILURE(status) ? -1 : length;
}
