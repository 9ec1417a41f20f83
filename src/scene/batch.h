// Batch files: defaults, and jobs that a matrix can multiply.
#pragma once

#include "scene/request.h"

// Immutable once its files are added.
typedef struct FxBatch FxBatch;

FxBatch *fx_batch_create(const char *out_dir);
void fx_batch_destroy(FxBatch *batch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxBatch, fx_batch_destroy)

// Adds the jobs in `bytes`, the contents of the file at `path`.
bool fx_batch_add(FxBatch *batch, const char *path, GBytes *bytes, GError **error);

int fx_batch_count(const FxBatch *batch);

// Requests are made one at a time, so that a large batch costs no memory. The outputs are paths
// under the batch's folder. `flags` (FxSetting) apply over the job's own keys.
FxRequest *fx_batch_request(const FxBatch *batch, int index, const GArray *flags, GError **error);
