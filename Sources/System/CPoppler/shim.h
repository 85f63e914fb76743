// poppler, and the libraries that it brings along, loaded by PDF workers only.
#pragma once
#include <png.h>
#include <poppler.h>
#include <zlib.h>

#include "../lazy.h"

#define SHELF_POPPLER_FUNCTIONS(X)                                                                              \
    X(poppler_document_new_from_file) X(poppler_document_get_n_pages) X(poppler_document_get_page)              \
    X(poppler_document_get_title) X(poppler_document_get_author) X(poppler_document_find_dest)                  \
    X(poppler_page_get_text_for_area) X(poppler_page_get_text_layout_for_area) X(poppler_page_get_label)        \
    X(poppler_page_get_size) X(poppler_page_render) X(poppler_index_iter_new) X(poppler_index_iter_get_child)   \
    X(poppler_index_iter_next) X(poppler_index_iter_get_action) X(poppler_index_iter_free)                      \
    X(poppler_action_free) X(poppler_dest_free) X(poppler_error_quark) X(poppler_page_get_selected_text)        \
    X(poppler_document_new_from_bytes) X(g_bytes_new_with_free_func) X(g_bytes_unref)                           \
    X(poppler_document_get_metadata) X(poppler_page_get_link_mapping) X(poppler_page_free_link_mapping)         \
    X(poppler_page_get_text_attributes_for_area) X(poppler_page_free_text_attributes)                           \
    X(poppler_page_get_annot_mapping) X(poppler_page_free_annot_mapping) X(poppler_page_add_annot)              \
    X(poppler_page_remove_annot) X(poppler_annot_get_annot_type) X(poppler_annot_get_name)                      \
    X(poppler_annot_get_contents) X(poppler_annot_set_contents) X(poppler_annot_get_modified)                   \
    X(poppler_annot_get_color) X(poppler_annot_set_color) X(poppler_annot_get_rectangle)                        \
    X(poppler_annot_get_flags) X(poppler_annot_set_flags) X(poppler_annot_text_markup_get_quadrilaterals)       \
    X(poppler_annot_text_markup_new_highlight) X(poppler_annot_text_new) X(poppler_document_save)               \
    X(poppler_document_get_producer) X(poppler_document_set_producer)                                           \
    X(g_array_new) X(g_array_append_vals) X(g_array_unref)                                                      \
    X(g_filename_to_uri) X(g_free) X(g_error_free) X(g_object_unref)                                            \
    X(cairo_image_surface_create) X(cairo_image_surface_get_data) X(cairo_surface_flush)                        \
    X(cairo_surface_destroy) X(cairo_create) X(cairo_destroy) X(cairo_scale) X(cairo_set_source_rgb)            \
    X(cairo_paint)
SHELF_LAZY_LIBRARY(PopplerFunctions, shelf_load_poppler, "libpoppler-glib.so.8", SHELF_POPPLER_FUNCTIONS)

#define SHELF_PNG_FUNCTIONS(X) X(png_image_write_to_file)
SHELF_LAZY_LIBRARY(PNGFunctions, shelf_load_png, "libpng16.so.16", SHELF_PNG_FUNCTIONS)

#define SHELF_ZLIB_FUNCTIONS(X) X(uncompress)
SHELF_LAZY_LIBRARY(ZlibFunctions, shelf_load_zlib, "libz.so.1", SHELF_ZLIB_FUNCTIONS)

// glibc declares memmem only under _GNU_SOURCE, which Swift does not set.
static inline const void *shelf_find(const void *bytes, long count, const char *run, long length) {
    extern void *memmem(const void *, size_t, const void *, size_t);
    return memmem(bytes, (size_t)count, run, (size_t)length);
}

// Swift cannot import libpng's format macros.
static inline png_image shelf_fast_png_image(unsigned width, unsigned height, int is_grey) {
    return (png_image){
        .version = PNG_IMAGE_VERSION, .width = width, .height = height,
        .format = is_grey ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB, .flags = PNG_IMAGE_FLAG_FAST};
}
