// A mark's text as a command line.
#pragma once

#include "cli/arguments.h"
#include "deck/deck.h"

// Whether the text is meant to be a command that draws a loop, rightly spelt or not. Otherwise it
// is a sentence that begins with the program's name, or shows another of its commands.
bool fx_mark_is_command(const char *text);

// Returns the request of a command in the deck at `path`, over the settings in `flags`. Refuses one
// that names an output, or an option that only the person who runs fxrender may give.
FxRequest *fx_mark_request(const char *text, const char *path, const GArray *flags, GError **error);
