// What scripts/make-earth has made of Natural Earth. It lies in the program's read-only pages,
// which are not loaded until they are read.
#pragma once

#include <stdint.h>

extern const char fx_geo_cities_text[];
extern const uint8_t fx_geo_land_bytes[]; // ends with a zero
