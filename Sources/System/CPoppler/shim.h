#pragma once
#include <poppler.h>

#include "../lazy.h"
