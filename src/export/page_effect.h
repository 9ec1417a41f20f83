// One effect of a page: its shader, its controls and their values.
#pragma once

#include "export/page_colors.h"

// Returns an Effect, as page/types.d.ts describes it. `themes` is from fx_themes_list().
json_t *fx_page_effect(const FxJob *job, const GArray *themes);

// Returns `glsl` and then the runtime file `main`, as a shader for WebGL 2.
json_t *fx_page_shader(const char *glsl, const char *main);
