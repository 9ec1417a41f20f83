// Fonts from the user's own files. Any thread can call these.
#pragma once

#include "base/error.h"

#include <fontconfig/fontconfig.h>

// Reads a TTF, OTF, WOFF or WOFF2 file, and returns a name that stands for it wherever a family
// may. No other name leads to the font, and the same bytes always get the same name. The name and
// the font last as long as the process, whatever becomes of the file.
const char *fx_font_file_load(const char *path, GError **error);

// The installed fonts together with the file that `name` stands for, or NULL if it stands for none.
FcConfig *fx_font_file_config(const char *name);

// The one weight, from 1 to 1000, of the file that `name` stands for. Is 0 if the file has several,
// or if the name stands for no file.
int fx_font_file_only_weight(const char *name);

// Whether a path that fontconfig gives is that of a loaded font, and not of an installed one.
bool fx_font_file_owns(const char *path);
