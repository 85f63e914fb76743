// TagLib's C interface has no lyrics, pictures or album artists, so Shelf has one of its own to the C++ classes.
#pragma once
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { SHELF_MPEG, SHELF_FLAC, SHELF_VORBIS, SHELF_OPUS, SHELF_MP4, SHELF_WAV } ShelfContainer;

typedef enum {
    SHELF_TAG,         // Another tag begins. Those of one file come best first.
    SHELF_PROPERTY,    // A value, under TagLib's name for its field.
    SHELF_LATIN1,      // Text that its tag declares to be Latin-1, which it often is not.
    SHELF_TIMED_FRAME, // A SYLT frame begins. The number is its content type.
    SHELF_TIMED_TEXT,  // The number is its time in milliseconds.
    SHELF_PICTURE,     // The number is its type; 3 is the front cover.
} ShelfTagPart;

// Texts are in UTF-8, and nothing lasts beyond the call.
typedef void (*ShelfTagHandler)(void *context, ShelfTagPart part, const char *name, const char *bytes, size_t count,
                                long number);

typedef struct {
    int milliseconds;
    int sample_rate;  // 0 if no sound was found
    long first_frame; // of an MP3, or -1
} ShelfSound;

// Returns NULL, or the reason why it failed. Nothing else here may be called until it has succeeded.
const char *shelf_load_taglib(void);

// The Debian package of the version that Shelf was built for.
const char *shelf_taglib_package(void);

// Opens the file only for reading. Returns false if it is not of that container.
bool shelf_read_tags(const char *path, ShelfContainer container, ShelfSound *sound, void *context,
                     ShelfTagHandler handler);

#ifdef __cplusplus
}
#endif
