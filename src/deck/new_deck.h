// A deck made from nothing: a loop on each slide, and a master and a theme to go on editing with.
#pragma once

#include "deck/media.h"

enum { FX_THEME_ACCENTS = 6 };

typedef struct {
    FxMedia media;
    FxSize size;
    FxColor background;
    FxColor colors[FX_THEME_ACCENTS]; // the scene's, main one first; any that are left are clear
    char *description;
    char *notes; // the speaker's, or NULL
} FxSlide;

void fx_slide_destroy(FxSlide *slide);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSlide, fx_slide_destroy)

// No new deck with one slide is this many bytes larger than that slide's media and words.
enum { FX_NEW_DECK_OVERHEAD = 20000 };

// Returns a sink for `path`, ready to be committed. The first slide gives the deck its shape and
// its theme, and a loop of another shape is fitted inside it.
FxSink *fx_new_deck_write(const char *path, const FxSlide *const *slides, int count,
                          FxRecipe recipe, GError **error);
