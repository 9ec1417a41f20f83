// Named boxes and the edges that join them, and how users' words pick them.
#pragma once

#include "base/error.h"
#include "base/line.h"

typedef struct {
    char *name;    // as it is shown; "" for a shape that has no words
    char *id;      // "#" and this names it alone; may be NULL
    GStrv aliases; // other names that it answers to, unless a place has that as its own; or NULL
    FxBox box;
    FxBox label; // round its words; has no width if there are none
} FxPlace;

enum { FX_LOOSE_END = -1 };

typedef struct {
    int from, to;   // indices of places
    bool both_ways; // it may also be followed from `to`
    char *id;       // as for a place
    FxLine *points; // from `from` to `to`
} FxEdge;

typedef struct FxPlaces FxPlaces;
struct FxPlaces {
    GArray *places; // FxPlace
    GArray *edges;  // FxEdge

    // These two may be NULL, and answer to words that are in neither list, such as coordinates.
    // For words that are not meant for them, they fail without setting an error.
    bool (*locate)(const FxPlaces *places, const char *words, FxBox *box, GError **error);
    FxLine *(*trace)(const FxPlaces *places, const char *words);
    void *data; // for them
    GDestroyNotify destroy_data;

    GPtrArray *keys; // the folded names of each place
};

FxPlaces *fx_places_create(void);
void fx_places_destroy(FxPlaces *places);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPlaces, fx_places_destroy)

// Each takes all that its argument points to, and returns its index.
int fx_places_add(FxPlaces *places, FxPlace place);
int fx_places_add_edge(FxPlaces *places, FxEdge edge);

static inline FxPlace *fx_place_at(const FxPlaces *places, guint index)
{
    return &g_array_index(places->places, FxPlace, index);
}

static inline FxEdge *fx_edge_at(const FxPlaces *places, guint index)
{
    return &g_array_index(places->edges, FxEdge, index);
}

// Returns a new array with the indices, as int, of the places that these words suit best: by id, by
// name as typed, by name but for case and accents, or by alias. A * stands for any letters.
GArray *fx_places_match(const FxPlaces *places, const char *words);

// Each refuses words and is false: those that suit no place of any of these lists, and those that
// suit all of `indices` where one is wanted.
bool fx_places_refuse_unknown(const FxPlaces *const *lists, int count, const char *words,
                              GError **error);
bool fx_places_refuse_ambiguous(const FxPlaces *places, const GArray *indices, const char *words,
                                GError **error);

// Returns a new string: its name, or else "#" and its id.
char *fx_place_title(const FxPlace *place);
