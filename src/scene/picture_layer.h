// Image and text layers: their parameters, and what is made from them.
#pragma once

#include "scene/layer.h"

// Makes the builder's layer an image or a text layer, as the key of its draft's subject says.
bool fx_picture_open(FxLayerBuilder *builder, GError **error);

// Loads the image or sets the words. The layer's box and arguments must be final.
bool fx_picture_finish(FxLayerBuilder *builder, GError **error);

// Whether `name` is a parameter of image or text layers that a theme may set.
bool fx_picture_takes(const char *name);

// Whether `param` holds what a layer shows: an image layer's file or a text layer's words. Only a
// key that names a layer or a kind can set it.
bool fx_picture_param_is_subject(const FxParam *param);

// Returns a new reference to the image that the setting names, and points `name` at its path or
// built-in name. The file becomes one of the job's inputs.
FxImage *fx_picture_load_image(FxLayerBuilder *builder, const FxSetting *setting, const char **name,
                               GError **error);
