// The "did you mean" of error messages.
#pragma once

#include "base/error.h"

// The one of `known` (NULL-terminated) that `word` is most likely a slip for, or NULL.
const char *fx_suggest(const char *word, const char *const *known);

// Refuses `word` as an unknown `noun`. Suggests a near one of `known`, else gives `advice`, or
// with no advice lists them all. Is false.
bool fx_refuse_unknown(GError **error, const char *noun, const char *word, const char *const *known,
                       const char *advice);
