// The files that a run, or a whole batch, reads and writes.
#pragma once

#include "base/error.h"

typedef struct {
    GHashTable *read, *written;
} FxClaims;

FxClaims fx_claims_create(void);
void fx_claims_clear(FxClaims *claims);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxClaims, fx_claims_clear)

// Each refuses a path that would be written twice, or both read and written.
bool fx_claims_read(FxClaims *claims, const char *path, GError **error);
bool fx_claims_write(FxClaims *claims, const char *path, GError **error);
