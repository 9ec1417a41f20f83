// Where on the Earth a table's row, or a few words, say that something is.
#pragma once

#include "geo/cities.h"
#include "plot/columns.h"

// Each is the names that one column may have, best first, and ends with NULL.
extern const char *const fx_lat_names[], *const fx_lon_names[], *const fx_country_names[];

// The columns that say where one place is. Any may be FX_NO_COLUMN.
typedef struct {
    int name, lat, lon, country, state;
} FxWhereabouts;

// Finds all but the name. For a route's end, `ends` are the names that it may have, and the columns
// are such as "from lat"; otherwise it is NULL.
bool fx_whereabouts_find(const FxTable *table, const char *const *ends, FxWhereabouts *where,
                         GError **error);

// If it has no coordinates, takes a pair of columns such as "site_lat" and "site_lon", with a note.
void fx_whereabouts_find_loosely(const FxTable *table, FxWhereabouts *where, GPtrArray *notes);

// Whether the table has a column for the name, or coordinates.
bool fx_whereabouts_exist(FxWhereabouts where);

bool fx_whereabouts_has_coordinates(const FxTable *table, int row, FxWhereabouts where);

typedef struct {
    FxLonLat position;
    int thousands; // of people in the city; 0 if coordinates are given
} FxSite;

// Reads the row's coordinates, or else finds its city as fx_city_guess() does.
bool fx_whereabouts_locate(const FxColumns *columns, int row, FxWhereabouts where,
                           GPtrArray *guesses, FxSite *site, GError **error);

// Adds to an error in `row` the later rows whose cities cannot be found, so that all can be mended
// at once. Is false.
bool fx_whereabouts_list_later_faults(const FxColumns *columns, int row, FxWhereabouts where,
                                      GError **error);

// As fx_city_find(). `guesses` gains the FxCity if it is the largest of several with that name.
const FxCity *fx_city_guess(FxCityQuery query, GPtrArray *guesses, GError **error);

// Adds a sentence that lists them, if there are any.
void fx_city_note_guesses(const GPtrArray *guesses, GPtrArray *notes);

// Reads "LAT,LON" or a city's name. For words that are neither, it fails without setting an error.
// `notes` gains a sentence if the largest of several cities is taken.
bool fx_site_parse(const char *words, FxLonLat *site, GPtrArray *notes, GError **error);
