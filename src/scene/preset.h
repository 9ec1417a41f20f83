// Reads presets into a draft: the layers and settings of a scene, in order, still as text.
#pragma once

#include "scene/request.h"
#include "scene/yaml_tree.h"

typedef struct {
    FxSetting subject; // its key is "effect", "shader", "image" or "text"
    const char *id;
    GArray *settings; // FxSetting
    bool is_backdrop; // it shows the scene's `image`
} FxDraftLayer;

typedef struct {
    GArray *layers;   // FxDraftLayer, bottom first
    GArray *settings; // FxSetting for the whole scene; later wins
    int step_count;   // the settings of steps come last, in order
    const char *description;
    GStringChunk *strings; // borrowed
    GPtrArray *files;      // borrowed; gains the path of each file that is read, kept in `strings`
    GPtrArray *open;       // the presets being read, outermost first
    int presets_read;
    bool has_list; // a layer has been repeated for the scene's items
} FxDraft;

FxDraft *fx_draft_create(GStringChunk *strings, GPtrArray *files);
void fx_draft_destroy(FxDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDraft, fx_draft_destroy)

FxDraftLayer *fx_draft_add_layer(FxDraft *draft, FxSetting subject);

// Adds a layer under all the others.
void fx_draft_add_backdrop(FxDraft *draft, FxSetting image);

// Adds the settings in order, after all the presets that they name.
bool fx_draft_add_settings(FxDraft *draft, const GArray *settings, GError **error);

// Adds the built-in preset or the preset file that `name` holds.
bool fx_draft_add_preset(FxDraft *draft, const FxSetting *name, GError **error);

// Adds a preset that is not in a file.
bool fx_draft_add_text(FxDraft *draft, const char *name, const char *yaml, GError **error);

// Appends the settings that one key of a preset or batch file makes. `like` gives their `referrer`
// and `from`.
bool fx_settings_add_node(GArray *settings, GStringChunk *strings, const FxNode *key,
                          const FxNode *value, FxSetting like, GError **error);

GStrv fx_preset_list(void);
const char *fx_preset_built_in(const char *name); // its YAML, or NULL

// Whether a source or preset is named by a path, and not as a built-in.
bool fx_name_is_path(const char *name);
