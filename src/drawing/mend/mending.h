// Mending rewrites what librsvg would draw wrongly, or slowly, in terms that it draws well. It
// keeps ids, classes, titles and the order of shapes. Each kind of mending is a file in this
// folder.
#pragma once

#include "drawing/css/style.h"
#include "drawing/source.h"
#include "drawing/type.h"

// What a drawing shares with the SVG images within it.
typedef struct {
    const FxDrawingSource *source;
    FxFontSet *fonts;
    GPtrArray *notes, *inputs; // of strings, which they own
    // A drawing that takes one of these below 0 is refused.
    int64_t work_left, bytes_left, elements_left, pixels_left;
    int last_id;
    int64_t dark_letters; // less those that are light
} FxLoading;

// One document that is being mended.
typedef struct {
    FxLoading *loading;
    const char *path; // of the file that its addresses start from, or NULL
    int depth;        // how many other documents it is inside
    xmlNode *root;
    FxType *type;
    GHashTable *pictures; // what pictures.c has loaded
    xmlNode *definitions;
} FxMending;

FxLoading fx_loading_start(const FxDrawingSource *source);

// Reads and mends a document. `path` and `depth` are as above. Sets `size` to its own size.
xmlDoc *fx_mend(FxLoading *loading, GBytes *bytes, const char *path, int depth, FxSize *size,
                GError **error);

// Says what cannot be drawn. The sentence starts with the drawing's name, so leave that out.
void fx_mending_note(FxMending *mending, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Gives `element` an id that no other has, and puts it among the document's definitions.
void fx_mending_define(FxMending *mending, xmlNode *element);

// The root's viewBox, or else its size, or else the size that browsers give an image without one.
FxBox fx_mending_page(const FxMending *mending);

// Returns a new element that is not yet in the tree.
xmlNode *fx_mending_create(FxMending *mending, const char *name);

// The kinds of mending, in the order that they run.
void fx_mend_structure(FxMending *mending);
void fx_mend_fonts(FxMending *mending, const FxStylesheet *sheet);
void fx_mend_shapes(FxMending *mending);
void fx_mend_texts(FxMending *mending);
void fx_mend_labels(FxMending *mending);
void fx_mend_dark_filter(FxMending *mending);
void fx_mend_emoji(FxMending *mending);
void fx_mend_filters(FxMending *mending);
void fx_mend_masks(FxMending *mending);
void fx_mend_pictures(FxMending *mending);
bool fx_mend_root(FxMending *mending, FxSize *size, GError **error);

// Names each font that the text wanted and could not have.
void fx_note_missing_fonts(FxMending *mending, const FxStylesheet *sheet);

// The size of the image at `address`, or zeros. `mending` is an FxMending.
FxPoint fx_mending_picture_size(void *mending, const char *address);

// Returns what is at an address, if that is a data: address or a file beside or beneath the
// drawing. Sets `path` to a copy of the file's. Otherwise says why not, as in "is missing".
GBytes *fx_mending_read(FxMending *mending, const char *address, char **path, const char **fault);

// Returns the start of an address, fit to be printed.
char *fx_address_for_people(const char *address);
