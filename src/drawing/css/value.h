// Rewrites CSS values in the older CSS that librsvg knows.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Returns a copy of the value of a variable such as "--ink", or NULL if it has none.
typedef char *(*FxVariableFn)(void *data, const char *name);

// Returns `value` with each var() replaced. Returns NULL if one has no value and no fallback, or if
// the result would be very long.
char *fx_css_substitute(const char *value, FxVariableFn look_up, void *data);

// Returns `value` with light-dark() chosen, and with its colours and sums worked out.
char *fx_css_simplify(const char *value, bool is_dark);
