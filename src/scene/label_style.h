// What a label looks like: the user's `label.NAME` keys, and defaults that can always be read.
#pragma once

#include "scene/layer.h"

// The parameter of a label's text that a key sets, or NULL if it sets none.
const char *fx_label_style_name(const char *key);

typedef struct {
    FxJob *job;
    const FxDraft *draft;
    FxAssets *assets;
    FxSize space; // as for fx_space_of()
    bool has_plates;
} FxLabelStyle;

// Whether a step has a key that changes the look of labels.
bool fx_label_style_changes(const FxLabelStyle *style, int step);

// Builds a text layer with the label of `parent` as it is in that step. Its box just holds the
// words.
FxLayer *fx_label_build_text(const FxLabelStyle *style, const FxLayer *parent, int step,
                             GError **error);

// Fills in the type that the user's keys ask for in that step: all but the words and their box. The
// font size is 0 if none is given. `origin` is blamed for faults.
bool fx_label_read_type(const FxLabelStyle *style, int step, const char *origin,
                        const FxBeneath *beneath, FxTextParams *type, GError **error);

// Builds a layer for the leader of that text. Its box and its two points are still to be set.
FxLayer *fx_label_build_leader(const FxLabelStyle *style, const FxLayer *text, GError **error);

// The colour that a layer's label takes after.
FxColor fx_label_color_of(const FxLayer *parent);
