// A view is the box of the scene that fills the frame. It has the frame's shape.
#pragma once

#include "scene/options.h"
#include "scene/places.h"

// The view that holds the box which `options` give, or else the whole scene. `space` is as for
// fx_space_of().
bool fx_view_resolve(const FxOptions *options, FxSites sites, FxSize space, FxSize frame,
                     FxBox *view, GError **error);

// The zoom changes at an even rate, about the one point that both views show in the same place.
FxBox fx_view_mix(FxBox from, FxBox to, double mix);

// Where a box of the scene is seen in the frame.
FxBox fx_view_show(FxBox view, FxSize frame, FxBox box);
