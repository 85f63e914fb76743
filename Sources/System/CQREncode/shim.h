#pragma once
#include <qrencode.h>

#include "../lazy.h"

#define SHELF_QR_FUNCTIONS(X) X(QRcode_encodeString8bit) X(QRcode_free)
SHELF_LAZY_LIBRARY(QRFunctions, shelf_load_qrencode, "libqrencode.so.4", SHELF_QR_FUNCTIONS)
