#pragma once
#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <zip.h>

#include "../lazy.h"

#define SHELF_ZIP_FUNCTIONS(X)                                                                     \
    X(zip_open) X(zip_discard) X(zip_get_num_entries) X(zip_get_name) X(zip_stat_index)            \
    X(zip_fopen_index) X(zip_fread) X(zip_fclose)
// Debian 12 numbers it 4, and Debian 13 and the project itself 5.
#if LIBZIP_VERSION_MAJOR == 1 && LIBZIP_VERSION_MINOR <= 7
#define SHELF_ZIP_PACKAGE "libzip4"
#else
#define SHELF_ZIP_PACKAGE "libzip5"
#endif
#define SHELF_ZIP_FILE(number) "libzip.so." #number
SHELF_LAZY_LIBRARY(ZipFunctions, shelf_load_zip4, SHELF_ZIP_FILE(4), SHELF_ZIP_FUNCTIONS)
static inline const char *shelf_load_zip(ZipFunctions *functions) {
    void *library = dlopen(SHELF_ZIP_FILE(5), RTLD_LAZY);
    if (!library) return shelf_load_zip4(functions);
    SHELF_ZIP_FUNCTIONS(SHELF_LAZY_BIND)
    return 0;
}

#define SHELF_ARCHIVE_FUNCTIONS(X)                                                                 \
    X(archive_read_new) X(archive_read_free) X(archive_read_support_format_zip_streamable)         \
    X(archive_read_open_filename) X(archive_read_next_header) X(archive_read_data)                 \
    X(archive_entry_pathname)
SHELF_LAZY_LIBRARY(ArchiveFunctions, shelf_load_archive, "libarchive.so.13", SHELF_ARCHIVE_FUNCTIONS)

// libarchive gives names in the locale's encoding, and none that the locale cannot spell.
static inline void shelf_use_utf8_names(void) { setlocale(LC_CTYPE, "C.UTF-8"); }
