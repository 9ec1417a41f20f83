// Frames kept on disk, in a temporary file that has no name and so cannot be left behind.
#pragma once

#include "gl/surface.h"

typedef struct FxSpool FxSpool;

// Fails at once if there is no room for `capacity` frames.
FxSpool *fx_spool_create(FxSize size, int capacity, GError **error);
void fx_spool_destroy(FxSpool *spool);

int fx_spool_count(const FxSpool *spool);

// Adds what the bound surface holds, at 8 bits.
bool fx_spool_append(FxSpool *spool, GError **error);

bool fx_spool_load(FxSpool *spool, int index, const FxSurface *into, GError **error);
