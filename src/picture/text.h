// Plain text, set as large as fits a box.
#pragma once

#include "base/error.h"
#include "base/frame.h"

#define FX_DEFAULT_FONT "Inter"

typedef enum { FX_ALIGN_LEFT, FX_ALIGN_CENTRE, FX_ALIGN_RIGHT } FxAlign;

typedef struct {
    const char *text; // never markup
    const char *font; // a family
    int weight;       // 100 to 1000
    FxAlign align;
    FxColor color;
    double aspect; // the box's width over its height
} FxTextParams;

// Immutable; any thread can draw it.
typedef struct FxText FxText;

// Keeps the locale from choosing glyphs. Sets environment variables, so call it before any thread
// starts.
void fx_text_prepare_process(void);

// Fails if the font is neither installed nor known to have a substitute, or if no font has one of
// the characters.
// The strings in `params` must outlive the text.
FxText *fx_text_create(const FxTextParams *params, GError **error);
void fx_text_destroy(FxText *text);

// The family that was asked for, or the one that stands in for it.
const char *fx_text_family(const FxText *text);

// The paths of the font files that it is drawn with.
const GPtrArray *fx_text_font_files(const FxText *text);

// With premultiplied alpha. Lines break in the same places at any size.
FxFrame *fx_text_draw(const FxText *text, FxSize size);

const char *fx_text_library_version(void);
