#pragma once
#include <uchardet/uchardet.h>

#include "../lazy.h"

#define SHELF_UCHARDET_FUNCTIONS(X) \
    X(uchardet_new) X(uchardet_delete) X(uchardet_handle_data) X(uchardet_data_end) X(uchardet_get_charset)
SHELF_LAZY_LIBRARY(UchardetFunctions, shelf_load_uchardet, "libuchardet.so.0", SHELF_UCHARDET_FUNCTIONS)
