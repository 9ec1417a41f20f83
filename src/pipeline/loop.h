// How a loop may be thinned and shortened, for a destination's limits or a budget.
#pragma once

#include "pipeline/output.h"

// A motion that is thinned keeps this many frames for each beat, if it can.
enum { FX_FRAMES_IN_BEAT = 3 };

// Whether the destination plays the format, or that format with this codec, which may be NULL.
bool fx_loop_is_accepted(const FxDelivery *delivery, const char *format, const char *codec);

// Settles a loop's encoding, size and rate, within the limits of `delivery`.
bool fx_loop_plan(FxOutput *output, const FxJob *job, const FxDelivery *delivery, GError **error);

// Picks the output's codec, and refuses what the build, the format or the destination cannot take.
bool fx_loop_choose_encoding(FxOutput *output, const FxDelivery *delivery, GError **error);

// Says in the output's notes that its file holds fewer of the loop's repeats than was asked, if so.
void fx_loop_note_shortening(FxOutput *output, const FxJob *job);
