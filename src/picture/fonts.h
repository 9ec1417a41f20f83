// The installed fonts, and the system's substitutes for those that are not.
#pragma once

#include "base/error.h"

#include <fontconfig/fontconfig.h>

// The fonts without the user's own rules, which change hinting, smoothing and fallback. It lasts as
// long as the process, and is never made fontconfig's current one, since SVGs are drawn with that.
FcConfig *fx_fonts_config(void);

// Returns a new one like it, to which fonts can be added.
FcConfig *fx_fonts_create_config(void);

bool fx_fonts_have_family(const char *name);

// Returns the installed family of this name or else, for a name that the system's rules know, the
// one that they put in its place. The string lasts as long as the process. One thread at a time
// may call it.
const char *fx_fonts_find_family(const char *name, GError **error);
