// CSS properties that stand for several others, or that are other names for one.
#pragma once

#include <glib.h>

// Adds to `declarations` those that `property` stands for, or else the property itself.
void fx_shorthand_expand(GArray *declarations, const char *property, const char *value);

// In the order that CSS lists them.
enum { FX_TOP, FX_RIGHT, FX_BOTTOM, FX_LEFT, FX_SIDES };

// Writes a name such as "border-top-width", from "border" and "-width".
typedef struct {
    char text[24];
} FxSideProperty;
FxSideProperty fx_side_property(const char *before, int side, const char *after);
