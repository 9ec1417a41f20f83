// Image and text layers: their parameters, and what is made from them.
#pragma once

#include "scene/kinds.h"

extern const FxLayerKind fx_kind_image, fx_kind_text;

// How a finished text layer would set these words.
FxTextParams fx_layer_text_params(const FxLayer *layer, const char *words);

// Returns a new text with `words` set as a finished text layer sets its own: by its box, its
// arguments and `tabular`. Its font-size argument is the size that it was given or
// else fitted at. Words that would overflow the box at that size are set smaller, and never cut.
FxText *fx_layer_set_text(const FxLayer *layer, const char *words, GError **error);

// Replaces a finished layer's text after such a change, with type of at most `most_size` unless
// that is 0.
bool fx_layer_set_text_again(FxLayer *layer, double most_size, GError **error);

// Makes the box of a finished text layer with a font-size just hold its words, in any figures.
bool fx_layer_shrink_to_words(FxLayer *layer, GError **error);

// Whether a text layer's size is the user's, and was not fitted to its box.
bool fx_layer_has_font_size(const FxLayer *layer);

// The colour that a finished layer is painted in, whose alpha is how strongly; 0 for none.
FxColor fx_layer_tint(const FxLayer *layer);

// How an image layer fills its box, even before it is finished. Any other layer is contained.
FxFit fx_layer_fit(const FxLayer *layer);

// Whether a key that names no layer is not meant for this one, though it has such a parameter:
// `image` is the scene's own, and a shader's `tint` or `plate` is that shader's alone, as is its
// `weight` beside an effect that has digits. `layers` are all those of the scene.
bool fx_picture_passes_over(const FxLayer *layer, const char *name, const FxLayer *layers,
                            int count);

// Whether the parameter is a number of pixels, which scales as boxes do.
bool fx_picture_param_is_length(const FxParam *param);

// Returns a new reference to the image that the setting names, and points `name` at its path or
// built-in name. The file becomes one of the job's inputs.
FxImage *fx_picture_load_image(FxLayerBuilder *builder, const FxSetting *setting, const char **name,
                               GError **error);
