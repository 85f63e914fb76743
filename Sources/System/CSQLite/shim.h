#pragma once
#define SQLITE_ENABLE_SESSION 1
#define SQLITE_ENABLE_PREUPDATE_HOOK 1
#include <sqlite3.h>

// The two macros above only declare the functions. Whether the library has them is known when it is loaded.
static inline int shelf_has_sessions(void) {
    return sqlite3_compileoption_used("ENABLE_SESSION") && sqlite3_compileoption_used("ENABLE_PREUPDATE_HOOK");
}

// SQLITE_TRANSIENT is a cast that Swift cannot import.
static inline int shelf_bind_text(sqlite3_stmt *statement, int index, const void *text, sqlite3_uint64 length) {
    return sqlite3_bind_text64(statement, index, length ? text : "", length, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static inline int shelf_bind_blob(sqlite3_stmt *statement, int index, const void *bytes, sqlite3_uint64 length) {
    return sqlite3_bind_blob64(statement, index, length ? bytes : "", length, SQLITE_TRANSIENT);
}

static inline int shelf_set_option(sqlite3 *database, int option, int value) {
    return sqlite3_db_config(database, option, value, (int *)0);
}

// Counting takes a lock at every allocation, and nothing reads the count.
static inline int shelf_stop_counting_memory(void) { return sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }

// FTS5 hands out its functions only through a pointer that is bound to a statement.
static inline int shelf_find_fts5(sqlite3 *database, fts5_api **api) {
    sqlite3_stmt *statement = 0;
    int code = sqlite3_prepare_v2(database, "SELECT fts5(?)", -1, &statement, 0);
    if (code != SQLITE_OK) return code;
    sqlite3_bind_pointer(statement, 1, api, "fts5_api_ptr", 0);
    sqlite3_step(statement);
    return sqlite3_finalize(statement);
}

typedef struct {
    sqlite3_int64 row;
    int count;
} ShelfPosting;

// `postings` is for sqlite3_free.
typedef struct {
    ShelfPosting *postings;
    long count, capacity;
    int is_counting;
} ShelfPostings;

// Adds how often the current row holds a phrase. FTS5's own count first puts all the places in order.
static inline int shelf_count_phrase(const Fts5ExtensionApi *api, Fts5Context *match, int phrase, int *count) {
    int column = -1, offset;
    Fts5PhraseIter places;
    int code = api->xPhraseFirst(match, phrase, &places, &column, &offset);
    for (; code == SQLITE_OK && column >= 0; ++*count) api->xPhraseNext(match, &places, &column, &offset);
    return code;
}

static inline int shelf_add_posting(const Fts5ExtensionApi *api, Fts5Context *match, void *list) {
    ShelfPostings *found = list;
    if (found->count == found->capacity) {
        long capacity = found->capacity * 2 + 256;
        ShelfPosting *grown = sqlite3_realloc64(found->postings, capacity * sizeof *grown);
        if (!grown) return SQLITE_NOMEM;
        found->postings = grown;
        found->capacity = capacity;
    }
    int count = !found->is_counting;
    int code = found->is_counting ? shelf_count_phrase(api, match, 0, &count) : SQLITE_OK;
    found->postings[found->count++] = (ShelfPosting){api->xRowid(match), count};
    return code;
}

static inline int shelf_read_postings(const Fts5ExtensionApi *api, Fts5Context *match, int phrase, ShelfPostings *found) {
    return api->xQueryPhrase(match, phrase, found, shelf_add_posting);
}
