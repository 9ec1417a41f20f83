// Makes a loop of a foreign shader, which only runs on, in the way that --loop asks.
#pragma once

#include "foreign/play/stage.h"

typedef struct FxLooper FxLooper;

// `--loop auto` decides when the first frame that could be faded is drawn, so a still pays nothing
// for it. The decision is then added to `notes`, which must outlive the looper, as must what
// `staging` points to.
FxLooper *fx_looper_create(FxContext *context, const FxStaging *staging, GPtrArray *notes,
                           GError **error);
void fx_looper_destroy(FxLooper *looper);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLooper, fx_looper_destroy)

// Replaces all of `target` with the framing's window, and leaves it bound and blending off.
bool fx_looper_draw(FxLooper *looper, const FxMoment *moment, const FxFraming *framing,
                    const FxSurface *target, GError **error);
