// The boxes that CSS makes of the HTML in a foreignObject. Lengths are in pixels.
#pragma once

#include "base/frame.h"
#include "drawing/css/shorthands.h"
#include "drawing/html/lines.h"

typedef enum {
    FX_HTML_BLOCK,
    FX_HTML_FLEX,
    FX_HTML_TABLE,   // its children are rows, and theirs are cells
    FX_HTML_LINES,   // has no style of its own; its children are those of its slots
    FX_HTML_PICTURE, // an img or an svg
} FxHtmlKind;

typedef struct {
    FxHtmlKind kind;
    xmlNode *element;
    GPtrArray *children;
    FxLines *lines;  // its text if it is FX_HTML_LINES, or else the bullet of a list item, or NULL
    FxPoint natural; // a picture's own width and height
    double margin[FX_SIDES], border[FX_SIDES];
    double inset[FX_SIDES]; // its border and padding together
    // What layout finds.
    double narrowest, widest;        // the least and the most width that its contents can use
    double escaped_margin[FX_SIDES]; // `margin`, or a child's that reaches out through it
    FxBox frame;                     // round its border, from the top left of its parent's frame
    double first_baseline, last_baseline; // from its top; NAN if it has no text
} FxHtmlBox;

// Returns the size of the image at `address`, or zeros.
typedef FxPoint (*FxPictureSizeFn)(void *data, const char *address);

FxHtmlBox *fx_html_box_create(xmlNode *foreign_object, FxType *type, FxPictureSizeFn size,
                              void *data);
void fx_html_box_destroy(FxHtmlBox *box);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxHtmlBox, fx_html_box_destroy)

// Returns the words in it, with a line for each block and each <br>.
char *fx_html_box_words(const FxHtmlBox *box);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FX_EACH_BOX(child, box)                                                                    \
    for (FxHtmlBox **child##_at = (FxHtmlBox **)(box)->children->pdata, *child;                    \
         child##_at && (child = *child##_at); child##_at++)
// NOLINTEND(bugprone-macro-parentheses)
