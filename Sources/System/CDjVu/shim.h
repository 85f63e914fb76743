#pragma once
#include <libdjvu/miniexp.h>
// After miniexp.h, whose types it would otherwise declare again.
#include <libdjvu/ddjvuapi.h>

#include "../lazy.h"

#define SHELF_DJVU_FUNCTIONS(X)                                                                              \
    X(ddjvu_context_create) X(ddjvu_context_release) X(ddjvu_message_peek) X(ddjvu_message_wait)             \
    X(ddjvu_message_pop) X(ddjvu_job_status) X(ddjvu_job_release) X(ddjvu_stream_write) X(ddjvu_stream_close) \
    X(ddjvu_document_create) X(ddjvu_document_job) X(ddjvu_document_get_type) X(ddjvu_document_get_pagenum)  \
    X(ddjvu_document_get_filenum) X(ddjvu_document_get_fileinfo_imp) X(ddjvu_document_get_outline)           \
    X(ddjvu_document_get_anno) X(ddjvu_document_get_pageanno) X(ddjvu_document_get_pagetext)                 \
    X(ddjvu_document_get_pageinfo_imp) X(ddjvu_page_create_by_pageno) X(ddjvu_page_job) X(ddjvu_page_render) \
    X(ddjvu_format_create) X(ddjvu_format_set_row_order) X(ddjvu_format_release) X(ddjvu_miniexp_release)    \
    X(miniexp_stringp) X(miniexp_to_str) X(miniexp_to_name)
SHELF_LAZY_LIBRARY(DjVuFunctions, shelf_load_djvu, "libdjvulibre.so.21", SHELF_DJVU_FUNCTIONS)

// Swift cannot import the macro.
static inline int shelf_miniexp_is_awaited(miniexp_t expression) { return expression == miniexp_dummy; }
