// A 64-bit hash that leaves out carriage returns, since checkouts differ in them.
// Stored manifests and stamps depend on it.
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct XXH3_state_s FxDigest;

FxDigest *fx_digest_create(void);
void fx_digest_destroy(FxDigest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDigest, fx_digest_destroy)

void fx_digest_add(FxDigest *digest, const void *bytes, size_t size);
uint64_t fx_digest_value(const FxDigest *digest);

uint64_t fx_digest_of_text(const char *text);

// Is 0 for a file that cannot be read.
uint64_t fx_digest_of_file(const char *path);
