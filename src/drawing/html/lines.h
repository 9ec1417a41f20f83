// The text in one HTML block, broken into lines as a browser does. Lengths are in pixels.
#pragma once

#include "drawing/type.h"

#define FX_SLOT_CHARACTER "\ufffc" // stands in the text for each slot

// A stretch of one line that is in one style.
typedef struct {
    const xmlNode *element;
    const FxFace *face;
    char *text;
    double x, baseline, width; // from the top left of the lines
} FxTextRun;

// Room in a line for a box, such as an inline-block or an image.
typedef struct {
    double width, height, baseline; // the caller sets these before measuring or setting the lines
    double x, y;
} FxSlot;

typedef struct {
    FxType *type;
    const xmlNode *block;
    GString *text;
    GArray *spans, *slots; // of the text's styles; of FxSlot
    PangoLayout *layout;
    // What fx_lines_set() found.
    GArray *runs;
    double width, height, first_baseline, last_baseline;
} FxLines;

FxLines *fx_lines_create(FxType *type, const xmlNode *block);
void fx_lines_destroy(FxLines *lines);

// Each of these adds something that is directly inside `element`, or is it.
void fx_lines_add_text(FxLines *lines, const xmlNode *element, const char *text);
void fx_lines_add_break(FxLines *lines, const xmlNode *element);
void fx_lines_add_slot(FxLines *lines, const xmlNode *element);

// The longest line when they are broken to `width`, which may be 0 or INFINITY. Letters have
// `condense` times their own width.
double fx_lines_measure(FxLines *lines, double width, double condense);

// Breaks and aligns the lines in `width`, and places the runs and the slots.
void fx_lines_set(FxLines *lines, double width, double condense);

// From 0 for left to 1 for right.
double fx_lines_alignment(const xmlNode *block);
