// What is small in SPIR-V but huge in a driver, which copies a function into each place that calls
// it, and spells out an array element by element.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Refuses a module in which a type or a function is past a limit. `words` is valid SPIR-V.
bool fx_spirv_check_limits(const uint32_t *words, size_t count, GError **error);
