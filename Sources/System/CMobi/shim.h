#pragma once
#include <mobi.h>

#include "../lazy.h"

#define SHELF_MOBI_FUNCTIONS(X)                                                                    \
    X(mobi_init) X(mobi_free) X(mobi_parse_kf7) X(mobi_load_file) X(mobi_is_encrypted)             \
    X(mobi_is_hybrid) X(mobi_is_kf8) X(mobi_get_text_maxsize) X(mobi_get_rawml)                    \
    X(mobi_init_rawml) X(mobi_free_rawml) X(mobi_parse_rawml_opt)                                  \
    X(mobi_get_first_resource_record) X(mobi_meta_get_title) X(mobi_meta_get_language)
SHELF_LAZY_LIBRARY(MobiFunctions, shelf_load_mobi, "libmobi.so.0", SHELF_MOBI_FUNCTIONS)
