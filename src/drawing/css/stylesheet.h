// The rules of a document's style sheets, as they apply on a screen with a light theme.
#pragma once

#include "drawing/xml.h"

#include <stdint.h>

typedef struct FxStylesheet FxStylesheet;

FxStylesheet *fx_stylesheet_create(void);
void fx_stylesheet_destroy(FxStylesheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxStylesheet, fx_stylesheet_destroy)

// Adds the rules in `css`. Returns, as CSS, those parts of it that describe animations.
char *fx_stylesheet_add(FxStylesheet *sheet, const char *css);

// Adds to `blocks` the declarations (a GArray) of each rule that matches, weakest first. They
// belong to the sheet. `budget` is that of fx_selector_matches().
void fx_stylesheet_match(const FxStylesheet *sheet, const xmlNode *element, GPtrArray *blocks,
                         int64_t *budget);

// The declarations of each @font-face rule.
const GPtrArray *fx_stylesheet_font_faces(const FxStylesheet *sheet);

// The address of each @import rule, none of which is followed.
const GPtrArray *fx_stylesheet_imports(const FxStylesheet *sheet);

// The declarations of the last keyframe of the animation of this name, or NULL.
const GArray *fx_stylesheet_last_keyframe(const FxStylesheet *sheet, const char *name);
