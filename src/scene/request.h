// What the user asked for, as text: from the command line, a batch job or a manifest.
#pragma once

#include "base/error.h"
#include "base/frame.h"

// One option or parameter. Its strings belong to whatever made it.
typedef struct {
    const char *key;      // NAME or LAYER.NAME
    const char *value;    // NULL for a flag that came with none
    const char *origin;   // the flag, or file:line, for messages
    const char *referrer; // the file that a path in it is relative to, or NULL
    bool parameter;       // came through `set`, so a parameter wins over an option of that name
    int step;             // that it belongs to, from 1; 0 for none
    FxSize space;         // the frame size that its pixels are measured in; 0 for the scene's
    enum { FX_FROM_FLAG, FX_FROM_PRESET, FX_FROM_BUILT_IN } from;
    bool is_surrounding;       // see FxRequest
    const char **used_as_path; // if not NULL, is pointed at the path that `value` turns out to name
} FxSetting;

typedef struct {
    FxSetting source;
    const char *preset_text; // if not NULL, the YAML of a source that the program has made up
    GArray *settings;        // FxSetting, later wins
    GPtrArray *outputs;      // paths
    GStringChunk *strings;

    // For a frame that will be one part of a larger picture, such as a slide. The settings act as a
    // theme's do, but give way to a source that is the user's own file.
    GArray *surroundings; // FxSetting
    FxSize screen;        // the size of that picture, or 0
} FxRequest;

FxRequest *fx_request_create(void);
void fx_request_destroy(FxRequest *request);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRequest, fx_request_destroy)

// Appends a copy of `setting`, with its strings kept in `strings`. A `set` becomes what it sets.
bool fx_settings_add(GArray *settings, GStringChunk *strings, FxSetting setting, GError **error);

// The path that the setting's value names, kept in `strings`.
const char *fx_setting_path(const FxSetting *setting, GStringChunk *strings);

// For a value A..B, returns a new string with A, or with B if `last`. For any other, NULL.
char *fx_range_end(const char *value, bool last);

// Says that an error that is already set is this setting's. Is false.
bool fx_setting_blame(const FxSetting *setting, GError **error);
