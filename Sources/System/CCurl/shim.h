#pragma once
#include <curl/curl.h>

#include "../lazy.h"
