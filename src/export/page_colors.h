// The themes that a page offers, and the colours that fxrender chooses in each. The page looks
// colours up in these tables, and works none out.
#pragma once

#include "scene/job.h"

#include <jansson.h>

typedef struct {
    const char *name, *description;
    FxColor background, matte;
    FxBrand brand;
    double glow; // or negative, if the theme leaves it alone
} FxTheme;

// Returns the built-in themes, as FxTheme.
GArray *fx_themes_list(void);

// The theme that the job looks like, or NULL. A background that is wholly clear suits any.
const FxTheme *fx_themes_match(const GArray *themes, const FxJob *job);

// The job's own background, matte and brand, as a theme that is called "given".
FxTheme fx_theme_of_job(const FxJob *job);

// Whether any of the themes chooses the colour of the layer's parameter `index`.
bool fx_page_chooses_color(const GArray *themes, const FxLayer *layer, int index);

// These return parts of the page's data, which page/types.d.ts describes.
json_t *fx_page_theme(const FxTheme *theme);
json_t *fx_page_palettes(const FxTheme *theme, const FxLayer *layer);
json_t *fx_page_shades(void);

// Adds a table to `companions` for each role that follows the layer's main colour.
void fx_page_add_companions(json_t *companions, const FxLayer *layer);
