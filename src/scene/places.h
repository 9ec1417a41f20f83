// Turns the names of places, such as "Database" or "map@48.85,2.35", into the job's pixels.
#pragma once

#include "scene/assets.h"
#include "scene/job.h"

// The layers of one step, in which names are looked for.
typedef struct {
    FxLayer *const *layers; // NULL for one that is not finished yet
    int count;
    FxAssets *assets;
    GHashTable *thumbnails; // an FxFrame for each layer whose picture has been looked at
} FxSites;

// Whether a value that is no list of lengths could name a place instead.
bool fx_may_name_place(const char *value);

// Whether a finished layer has places, or shows a drawing, whose own are read when first wanted.
bool fx_layer_offers_places(const FxLayer *layer);

// The places of such a layer, which last as long as it does.
const FxPlaces *fx_layer_places(FxLayer *layer, FxAssets *assets, GError **error);

// Finds the box round a place, an edge, or several of those with ";" between.
bool fx_sites_find_box(FxSites sites, const char *words, FxBox *box, GError **error);

// Adds to `line` the centre of a place, or the points of an edge or of a chain of edges.
bool fx_sites_trace(FxSites sites, const char *words, FxLine *line, GError **error);

// The layer in which the words name something, or NULL. `*own_words` becomes a new string with what
// follows any "@".
const FxLayer *fx_sites_find_layer(FxSites sites, const char *words, char **own_words);
