// A plot's labels and legend, laid out for one view so that none meets another or leaves the frame.
// Lengths are in the job's pixels, as that view shows them.
#pragma once

#include "plot/camera.h"
#include "plot/label.h"
#include "plot/legend.h"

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

// Another layer, which labels should keep off.
typedef struct {
    FxBox box; // from where the anchor is seen, if the layer is carried round by the globe
    bool is_carried;
    FxVector anchor;
} FxClearing;

enum { FX_ALL_LABELS = G_MAXINT };

typedef struct {
    FxTextParams style;          // a font size of 0 is the plot's choice
    FxCamera camera;             // a flat one
    const FxGlobeMotion *motion; // or NULL
    FxBox bounds;
    const GArray *kept_clear; // FxClearing
    int most_labels;          // or FX_ALL_LABELS
} FxLetteringParams;

FxLettering *fx_lettering_create(const FxPlot *plot, const FxLetteringParams *params,
                                 GError **error);
void fx_lettering_destroy(FxLettering *lettering);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLettering, fx_lettering_destroy)
