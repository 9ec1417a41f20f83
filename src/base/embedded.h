// The shaders, presets, page and parts of a deck that the build puts inside the program.
#pragma once

#include <glib.h>

typedef struct {
    const char *path; // from the top of the source tree
    const char *text;
} FxEmbedded;

extern const FxEmbedded fx_embedded_files[]; // ends with a NULL path

// The text of the file at `folder`/`name``extension`, or NULL. Letter case is ignored.
const char *fx_embedded_find(const char *folder, const char *name, const char *extension);

// The sorted names, without `extension`, of the files under `folder` that have it.
GStrv fx_embedded_list(const char *folder, const char *extension);
