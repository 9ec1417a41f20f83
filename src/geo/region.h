// The parts of the world that a map can be asked to show.
#pragma once

#include "base/error.h"
#include "geo/sphere.h"

// Appends FxLonLat that mark out the region: the world, a continent, a country, a state, or the box
// SOUTH,WEST,NORTH,EAST. An error says nothing of where the text came from.
bool fx_geo_region_outline(const char *text, GArray *positions, GError **error);
