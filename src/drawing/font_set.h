// The fonts that a drawing's text is set in: those installed, and those that it carries.
#pragma once

#include <pango/pango.h>
#include <stdbool.h>

typedef struct FxFontSet FxFontSet;

// A set is reference-counted.
FxFontSet *fx_font_set_create(void);
FxFontSet *fx_font_set_ref(FxFontSet *fonts);
void fx_font_set_unref(FxFontSet *fonts);

typedef struct {
    const char *family;
    int weight; // from 1 to 1000
    bool is_italic;
} FxFaceName;

// Adds a TTF, OTF, WOFF or WOFF2 file under a name of the drawing's choosing. Is false if the file
// is damaged or the set is full. Only the thread that created the set may call it, before sharing.
bool fx_font_set_add(FxFontSet *fonts, FxFaceName name, GBytes *file);

// Whether a font of this family has been added or is installed.
bool fx_font_set_has(const FxFontSet *fonts, const char *family);

// Returns a new context that measures text as librsvg draws it.
PangoContext *fx_font_set_create_context(FxFontSet *fonts);

// Between these two, the set is this thread's default, which librsvg uses, and other threads that
// want it wait. Pairs may be nested.
void fx_font_set_begin(FxFontSet *fonts);
void fx_font_set_end(FxFontSet *fonts);
