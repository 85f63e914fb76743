// Each decoder is called by name, so that a picture's content can never choose another, such as one for SVG.
#pragma once
#include <gd.h>

#include "../lazy.h"

#define SHELF_GD_FUNCTIONS(X)                                                                           \
    X(gdImageCreateFromJpegPtr) X(gdImageCreateFromPngPtr) X(gdImageCreateFromGifPtr)                   \
    X(gdImageCreateFromWebpPtr) X(gdImagePaletteToTrueColor) X(gdImageSetInterpolationMethod)           \
    X(gdImageScale) X(gdImageDestroy)
SHELF_LAZY_LIBRARY(GDFunctions, shelf_load_gd, "libgd.so.3", SHELF_GD_FUNCTIONS)

#define SHELF_GD_WRITING(X) X(gdImageJpegPtr) X(gdFree)
SHELF_LAZY_LIBRARY(GDWriting, shelf_load_gd_writing, "libgd.so.3", SHELF_GD_WRITING)

// One of a pixel's three levels, laid on white.
static inline int shelf_gd_on_white(int level, int clear) { return level + (0xFF - level) * clear / gdAlphaMax; }

// Lays a true-colour picture on white, in place.
static inline void shelf_gd_whiten(gdImage *image) {
    for (int y = 0; y < image->sy; y++) {
        for (int x = 0; x < image->sx; x++) {
            int pixel = image->tpixels[y][x], opaque = 0;
            int clear = pixel == image->transparent ? gdAlphaMax : gdTrueColorGetAlpha(pixel);
            for (int shift = 16; shift >= 0; shift -= 8) {
                opaque |= shelf_gd_on_white(pixel >> shift & 0xFF, clear) << shift;
            }
            image->tpixels[y][x] = opaque;
        }
    }
}

// Writes a true-colour picture as red, green and blue bytes, laid on white.
static inline void shelf_gd_flatten(const gdImage *image, unsigned char *bytes) {
    for (int y = 0; y < image->sy; y++) {
        for (int x = 0; x < image->sx; x++) {
            int pixel = image->tpixels[y][x];
            int clear = gdTrueColorGetAlpha(pixel);
            for (int shift = 16; shift >= 0; shift -= 8) {
                *bytes++ = (unsigned char)shelf_gd_on_white(pixel >> shift & 0xFF, clear);
            }
        }
    }
}
