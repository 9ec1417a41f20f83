// The `//!` comments of an effect file:
//
//   //! effect "What it shows"
//   uniform float width; //! default=2 range=0..10 unit=degrees "What it means"
#pragma once

#include "effect/effect.h"

// Fills in the description, parameters and traits of `effect` from its source. What is in a block
// comment or a false #if does not count. If that leaves no heading, `effect` is left as it was.
bool fx_declarations_read(FxEffect *effect, GError **error);
