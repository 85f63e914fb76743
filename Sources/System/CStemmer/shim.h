#pragma once
#include <libstemmer.h>

#include "../lazy.h"

#define SHELF_STEMMER_FUNCTIONS(X) X(sb_stemmer_new) X(sb_stemmer_delete) X(sb_stemmer_stem) X(sb_stemmer_length)
SHELF_LAZY_LIBRARY(StemmerFunctions, shelf_load_stemmer, "libstemmer.so.0d", SHELF_STEMMER_FUNCTIONS)
