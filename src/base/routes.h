// How users' words pick edges: "API->Database", "Web->*", "#wire1", and lists and chains of these.
#pragma once

#include "base/places.h"

// An edge, as it is followed.
typedef struct {
    int edge;
    bool backwards; // from its `to` to its `from`
} FxLeg;

// Whether the words hold an arrow, however it was typed.
bool fx_words_have_arrow(const char *words);

// Returns a new array of FxLeg with every edge that a list picks, in the order of the list. An item
// is an edge's id, a chain "A->B->C", or one name for all the edges of that place.
GArray *fx_places_pick_edges(const FxPlaces *places, const char *words, GError **error);

// Returns a new array of FxLeg for a journey along a list of such items, with one edge for each
// arrow. Where several would do, it is the first that comes after the edge before.
GArray *fx_places_find_route(const FxPlaces *places, const char *words, GError **error);

// Returns a new array of int with the index of each place in a list of names or patterns.
GArray *fx_places_pick(const FxPlaces *places, const char *words, GError **error);

// Adds the points of a leg to `line`.
void fx_leg_append(const FxPlaces *places, FxLeg leg, FxLine *line);

// The index of the place at which a leg starts, or with `last` ends.
int fx_leg_end(const FxPlaces *places, FxLeg leg, bool last);
