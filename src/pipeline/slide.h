// The kind of output that is a deck. Its job is one slide, which is written as a loop and then
// packaged: alone, or by a caller that gathers the slides of several jobs.
#pragma once

#include "deck/new_deck.h"
#include "pipeline/plan.h"

// Returns the slide of a planned output. It takes the output's files, if those have been written.
FxSlide *fx_slide_take(const FxPlan *plan, FxOutput *output);

// Of all that is on the output's slide. Its own recipe is that of the loop alone.
FxRecipe fx_slide_recipe(const FxPlan *plan, const FxOutput *output);
