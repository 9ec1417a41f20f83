// The layers of a pass, each with its painter, kept in the poses that time gives them.
#pragma once

#include "render/painter.h"
#include "render/tiles.h"

typedef struct FxLayers FxLayers;

// Places every layer as it is in frame 0. The studio must outlive the result.
FxLayers *fx_layers_create(FxStudio *studio, GError **error);
void fx_layers_destroy(FxLayers *layers);

// How many of the bottom layers are pictures, which change only with their poses.
int fx_layers_count_pictures(const FxLayers *layers);

// Asks the bottom layer to paint the background too, if it covers all that could change. Returns
// whether nothing need be restored under it.
bool fx_layers_hand_over_background(FxLayers *layers);

// Poses each layer as it is at the moment. Marks in `changed` where the picture may now differ from
// the last moment's, and in `base_changed` where the bottom `base_count` layers' may.
bool fx_layers_advance(FxLayers *layers, const FxMoment *moment, int base_count, FxTiles *changed,
                       FxTiles *base_changed, GError **error);

// Draws `region` of the layers from `first` up to `end`. The region must hold all that is live.
bool fx_layers_draw(FxLayers *layers, int first, int end, const FxMoment *moment,
                    const FxRegion *region, const FxSurface *surface, GError **error);

// Frees the painters of those bottom layers that will never have to be drawn again.
void fx_layers_retire(FxLayers *layers, int base_count);
