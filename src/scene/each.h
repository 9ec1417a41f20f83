// A layer's key `each`, which repeats it for every row of a table.
#pragma once

#include "scene/job.h"
#include "scene/preset.h"

// Replaces each such layer of a draft that has been read. In its values, {COLUMN} stands for the
// row's cell. The tables become inputs of the job.
bool fx_draft_repeat_layers(FxDraft *draft, FxJob *job, GError **error);
