// Steps as settings. Flags and manifests hold only keys and values, so a list of steps becomes a
// key `steps.N` for each, and `steps.N.KEY` for each of its keys.
#pragma once

#include "scene/preset.h"

// A parameter may be called `steps` too, but its value holds no keys.
bool fx_is_list_of_steps(const FxNode *key, const FxNode *value);

// Appends the settings of such a list, as fx_settings_add_node() does.
bool fx_settings_add_steps(GArray *settings, GStringChunk *strings, const FxNode *list,
                           FxSetting like, GError **error);

// Once a draft is read, moves each N from its key to the setting's `step`, and counts the steps.
bool fx_draft_sort_steps(FxDraft *draft, GError **error);
