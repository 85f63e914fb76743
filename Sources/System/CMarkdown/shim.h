#pragma once
#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include "../lazy.h"

#define SHELF_CMARK_FUNCTIONS(X)                                                                   \
    X(cmark_gfm_core_extensions_ensure_registered) X(cmark_find_syntax_extension)                  \
    X(cmark_parser_new) X(cmark_parser_free) X(cmark_parser_attach_syntax_extension)               \
    X(cmark_parser_get_syntax_extensions) X(cmark_parser_feed) X(cmark_parser_finish)              \
    X(cmark_render_html) X(cmark_node_free)
// The file is named for the whole version, and brings the parser's own library with it.
SHELF_LAZY_LIBRARY(CMarkFunctions, shelf_load_cmark, "libcmark-gfm-extensions.so." CMARK_GFM_VERSION_STRING,
                   SHELF_CMARK_FUNCTIONS)

static const int SHELF_CMARK_OPTIONS = CMARK_OPT_FOOTNOTES | CMARK_OPT_UNSAFE;
