// The .fxhash format: a version line, a heading of NAME = VALUE lines, a line for each frame, and
// a checksum of them all.
#pragma once

#include "base/error.h"
#include "manifest/fingerprint.h"
#include "output/writer.h"

enum { FX_MANIFEST_VERSION = 2 };

extern const FxWriter fx_writer_manifest;

// Adds a line to a heading. Any text is safe in a name or a value.
void fx_heading_add(GString *heading, const char *name, const char *value);

typedef struct {
    char *name, *value;
    int line;
} FxManifestEntry;

typedef struct FxManifestReader FxManifestReader;

typedef struct {
    GArray *heading; // FxManifestEntry
    int frames;
    FxManifestReader *reader;
} FxManifest;

// Checks the whole file, and keeps only its heading.
FxManifest *fx_manifest_open(const char *path, GError **error);
void fx_manifest_destroy(FxManifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxManifest, fx_manifest_destroy)

// The value called `name`, or NULL.
const char *fx_manifest_find(const FxManifest *manifest, const char *name);

bool fx_manifest_next_frame(FxManifest *manifest, FxFingerprint *print, GError **error);
