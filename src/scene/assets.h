// The effects, images and diagrams that a run has loaded, so that layers and jobs share them.
#pragma once

#include "diagram/diagram.h"
#include "effect/effect.h"
#include "geo/land.h"
#include "picture/image.h"

// Any thread can use it.
typedef struct FxAssets FxAssets;

FxAssets *fx_assets_create(void);
void fx_assets_destroy(FxAssets *assets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxAssets, fx_assets_destroy)

// Each returns a new reference.
FxEffect *fx_assets_effect(FxAssets *assets, const char *name, bool built_in, GError **error);
FxImage *fx_assets_image(FxAssets *assets, const char *name, bool built_in, GError **error);

// The nodes and edges of an image that is an SVG, likewise.
FxDiagram *fx_assets_diagram(FxAssets *assets, const FxImage *image, GError **error);
FxLand *fx_assets_land(FxAssets *assets, const char *path, GError **error); // GeoJSON

bool fx_image_is_built_in(const char *name);
