// Lists: a layer with `each: items` is repeated down the scene for each of the scene's `items`.
#pragma once

#include "scene/preset.h"

// Whether that is what the layer's key `each` names.
bool fx_each_names_items(const FxSetting *each);

// Adds a copy of `model` for each item. If it has keys `current.NAME`, the scene gains a step for
// each item, and a copy has those values in its own. `others` is how many more layers there will
// be.
bool fx_draft_repeat_for_items(FxDraft *draft, const FxDraftLayer *model, const FxSetting *each,
                               guint others, GError **error);
