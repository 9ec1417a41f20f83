// Font files in memory.
#pragma once

#include <glib.h>

#define FX_SFNT_FOLDER "/proc/self/fd/"

// Returns the font as plain TrueType or OpenType, since HarfBuzz cannot read WOFF. Returns NULL if
// it is damaged or is no font.
GBytes *fx_sfnt_unpack(GBytes *file);

// Returns the descriptor of a copy, which fontconfig can open by that number in FX_SFNT_FOLDER.
// Returns -1 and sets errno if it cannot be made.
int fx_sfnt_keep(GBytes *font);
