// A plot's labels and legend, laid out for one view so that none meets another or leaves the frame.
// Lengths are in the job's pixels, as that view shows them.
#pragma once

#include "plot/camera.h"
#include "plot/legend.h"
#include "plot/words.h"

enum { FX_NO_MARK = -1 };

typedef struct {
    int mark; // FX_NO_MARK for an annotation
    FxVector anchor;
    FxBox box; // from where the anchor is seen; the words are in its middle
    FxWords words;
    bool has_leader;
    double first, span; // the phases of a globe's turn for which it is shown; a span of 1 is always
} FxLabel;

// It is immutable, and borrows nothing.
typedef struct {
    GArray *labels;
    FxLegend legend;
    FxColor ink; // of the words
    bool has_plates;
    bool is_sparse;        // there should be room for all
    GPtrArray *font_files; // their paths
    int wanted, left_out;  // of the labels of the marks that are in view
} FxLettering;

typedef struct {
    FxTextParams style;          // a font size of 0 is the plot's choice
    FxCamera camera;             // a flat one
    const FxGlobeMotion *motion; // or NULL
    FxBox bounds;
    const GArray *kept_clear; // FxBox
    int most_labels;
} FxLetteringParams;

FxLettering *fx_lettering_create(const FxPlot *plot, const FxLetteringParams *params,
                                 GError **error);
void fx_lettering_destroy(FxLettering *lettering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLettering, fx_lettering_destroy)

// How much of it is seen at that phase of a globe's turn, from 0 to 1.
double fx_label_opacity(const FxLabel *label, double phase);

// The two ends of its leader, from where its anchor is seen, given its mark's radius.
void fx_label_leader(const FxLabel *label, double radius, FxPoint *on_mark, FxPoint *on_label);
