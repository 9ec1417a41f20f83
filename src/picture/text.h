// Plain text, set in a box.
#pragma once

#include "base/error.h"
#include "base/font.h"
#include "base/frame.h"

typedef enum { FX_ALIGN_LEFT, FX_ALIGN_CENTRE, FX_ALIGN_RIGHT } FxAlign;

// Lengths are in any one unit, such as the job's pixels.
typedef struct {
    const char *text; // never markup
    const char *font; // a family, or a name from fx_font_file_load()
    int weight;       // 100 to 1000
    FxAlign align;
    FxColor color;
    FxColor plate;        // a rounded plate behind the words, inside the box; clear for none
    double width, height; // of the box
    double font_size;     // the most that it may be, or 0; it is less if the words would not fit
    double line_height;   // in ems; 0 for the usual
    bool tabular;         // whether all figures have one width
} FxTextParams;

// A text is immutable and keeps none of the strings that it was made from. Any thread can draw it.
typedef struct FxText FxText;

// Keeps the locale from choosing glyphs. Sets environment variables, so call it before any thread
// starts.
void fx_text_prepare_process(void);

// Fails if the font is neither installed nor known to have a substitute, or if no font has one of
// the characters. It is quickest when the words fit at `font_size`.
FxText *fx_text_create(const FxTextParams *params, GError **error);
void fx_text_destroy(FxText *text);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxText, fx_text_destroy)

// Finds the smallest box in which the words and their plate fit at `font_size`, which must be
// given, if lines wrap at `most_width`. It is wider than that only for a word that cannot be
// broken. The box in `params` is ignored. Fails as fx_text_create() does.
bool fx_text_measure(const FxTextParams *params, double most_width, double *width, double *height,
                     GError **error);

// The size that the words are set at, in the unit of their box.
double fx_text_font_size(const FxText *text);

int fx_text_line_count(const FxText *text);

// The part of `box` that the lines and their plate take, when the text is drawn there.
FxBox fx_text_bounds(const FxText *text, FxBox box);

// The family that was asked for, or the one that stands in for it.
const char *fx_text_family(const FxText *text);

// The paths of the installed font files that it is drawn with.
const GPtrArray *fx_text_font_files(const FxText *text);

// Returns a new frame of `size`, with premultiplied alpha, in which the text's box lies at the
// place given. The place need not be in whole pixels, and may overhang by far. Lines break in the
// same places at any size.
FxFrame *fx_text_draw(const FxText *text, FxSize size, double x, double y, double width,
                      double height);

const char *fx_text_library_version(void);
