// Someone's deck: its masters, layouts and slides, and the shapes on them that may be marks.
#pragma once

#include "deck/package.h"

typedef enum { FX_PAGE_MASTER, FX_PAGE_LAYOUT, FX_PAGE_SLIDE } FxPageKind;

typedef struct FxPage {
    FxPageKind kind;
    char *title; // for messages: "slide 3"
    FxDeckPart *part;
    const struct FxPage *parent; // a slide's layout, or a layout's master; NULL if it has none
    const FxDeckPart *theme;     // NULL if it has none
    xmlNode *shapes;             // the root of its tree of shapes
    bool is_shown;               // it is a slide, or a layout whose background a slide shows
    GPtrArray *marks;            // FxMark, in stacking order
} FxPage;

typedef struct {
    const FxPage *page;
    xmlNode *element; // a shape, a picture, a connector, a group, or the frame of a table or chart
} FxDeckShape;

// A shape whose text or alt text starts with the program's name.
typedef struct {
    FxDeckShape shape;
    char *text;
    char *title;     // for messages: "slide 3, shape 'Rectangle 4'"
    bool is_command; // the caller sets this, if it is more than a sentence
} FxMark;

typedef struct {
    FxPackage *package;
    FxBox slide;      // in EMU, of which there are 914,400 to the inch
    GPtrArray *pages; // masters, layouts, and the slides that bear on a mark
    GPtrArray *marks; // those of all pages, in that order
} FxDeck;

FxDeck *fx_deck_open(const char *path, GError **error);
void fx_deck_destroy(FxDeck *deck);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDeck, fx_deck_destroy)

// Whether the shapes of `ancestor`, which may be the page itself, are drawn when `page` is shown.
bool fx_page_shows(const FxPage *page, const FxPage *ancestor);
