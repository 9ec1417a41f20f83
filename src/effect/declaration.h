// The `//!` comments of an effect file:
//
//   //! effect "What it shows"
//   uniform float width; //! default=2 range=0..10 unit=degrees "What it means"
#pragma once

#include "effect/effect.h"

// Fills in the description, parameters and traits of `effect` from its source.
bool fx_declarations_read(FxEffect *effect, GError **error);
