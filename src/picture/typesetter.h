// Lays words out with Pango.
#pragma once

#include "picture/paragraphs.h"
#include "picture/text.h"

// Pango's font maps are shared, so a thread holds this lock for as long as it uses a typesetter or
// one of its layouts, and while it frees them.
void fx_typesetting_lock(void);
void fx_typesetting_unlock(void);

typedef struct {
    PangoContext *context;
    const char *family; // the one that serves for the font that was asked for
    FxParagraphs paragraphs;
    int weight;
    FxAlign align;
    double line_height;  // in ems
    double figure_width; // in ems; 0 if figures keep their own widths
} FxTypesetter;

// Reads the words, font, weight, alignment, line height and `tabular` of `params`.
bool fx_typesetter_init(FxTypesetter *typesetter, const FxTextParams *params, GError **error);
void fx_typesetter_clear(FxTypesetter *typesetter); // accepts a zeroed one

// Returns a new layout whose lines wrap at `width`, and are aligned within it.
PangoLayout *fx_typesetter_lay_out(const FxTypesetter *typesetter, double font_size, double width);

// Refuses a layout with a character that no font has. Otherwise adds the paths of the installed
// fonts that it uses to `files`, and says whether any font is in colour, as emoji are.
bool fx_layout_check_fonts(PangoLayout *layout, GPtrArray *files, bool *has_color, GError **error);
