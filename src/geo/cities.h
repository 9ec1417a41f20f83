// Natural Earth's populated places, by name. Any thread can call these.
#pragma once

#include "base/error.h"
#include "geo/sphere.h"

// Its strings last as long as the process.
typedef struct {
    const char *name, *country;
    const char *area; // its state and country: "Maine, United States of America"
    FxLonLat position;
    int thousands; // of people
    bool is_capital;
} FxCity;

typedef struct {
    const char *name;            // which may end in a state or a country: "Portland, Maine"
    const char *state, *country; // names or codes; NULL or "" if unknown
} FxCityQuery;

// Of several with the name, it gives the one that is far the largest, and then sets `*is_shared`.
// Otherwise the error lists them. Its code is FX_ERROR_INPUT, and it says nothing of where the name
// came from.
const FxCity *fx_city_find(FxCityQuery query, bool *is_shared, GError **error);

// Whether any city has the name, without a state or a country.
bool fx_city_exists(const char *name);

// Appends the FxLonLat of each city in the country or else the state of that name, largest first.
void fx_cities_list(const char *name, GArray *positions);
