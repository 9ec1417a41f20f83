// What a colour is for. From that, a brand and what lies beneath follows each colour that the user
// did not give.
#pragma once

#include "effect/legible.h"

typedef enum {
    FX_ROLE_NONE,
    FX_ROLE_MAIN,    // the main ink
    FX_ROLE_FINE,    // the same for thin lines and figures, which need more contrast
    FX_ROLE_TINT,    // the main ink, further still from what lies beneath
    FX_ROLE_ACCENT,  // the brand's second colour, or else the tint
    FX_ROLE_PARTNER, // the brand's second colour, or else a hue next to the main one
    FX_ROLE_GLEAM,   // a highlight that lies on the main ink
    FX_ROLE_FILL,    // the brand's own colour, for an area
    FX_ROLE_WASH,    // these four lie behind words
    FX_ROLE_COUNTERWASH,
    FX_ROLE_UNDERWASH,
    FX_ROLE_SHEEN,
    FX_ROLE_WORDS,
    FX_ROLE_MUTED, // lesser words
    FX_ROLE_RULE,  // a quiet line
    FX_ROLE_PANEL, // an area just off what lies beneath
    FX_ROLE_ALERT,
    FX_ROLE_GOOD,
} FxRole;

// The names of the roles from FX_ROLE_MAIN on, and then NULL.
extern const char *const fx_role_names[];

// Is FX_ROLE_NONE if the word names none. Letter case is ignored.
FxRole fx_role_find(const char *word);

// Whether a colour in that role changes with the brand.
bool fx_role_is_branded(FxRole role);

enum { FX_MOST_BRAND_COLORS = 12 };

typedef struct {
    FxColor colors[FX_MOST_BRAND_COLORS]; // in order of preference
    int count;
} FxBrand;

// What one layer's colours are worked out from.
typedef struct {
    FxBeneath beneath;
    FxColor own;      // the colour that all others go with, as it was given
    FxColor main;     // and as it is drawn
    FxColor second;   // of the brand; clear if it has none
    bool is_usual;    // `own` is the layer's default, and nobody's brand
    bool has_one_ink; // fine lines have the main colour, whatever its contrast
} FxScheme;

// `given` is the main colour if the user gave that, or else NULL; `usual` is its default.
FxScheme fx_scheme_create(const FxBeneath *beneath, const FxBrand *brand, const FxColor *given,
                          FxColor usual);

// `usual` is the colour that suits the layer's usual one on a dark background, or NULL.
FxColor fx_scheme_color(const FxScheme *scheme, FxRole role, const FxColor *usual);
