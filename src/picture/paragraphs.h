// Plain text, with what Pango must be told about each of its paragraphs.
#pragma once

#include <pango/pango.h>

typedef struct {
    char *text; // paragraphs that run against `direction` are isolated
    PangoDirection direction;
    PangoAttrList *fonts; // each paragraph's language, and its families in order of preference
} FxParagraphs;

// `text` must be valid UTF-8. Blank lines at its start and end are left out.
FxParagraphs fx_paragraphs_create(const char *text, const char *family);
void fx_paragraphs_clear(FxParagraphs *paragraphs);
