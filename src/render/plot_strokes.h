// A plot's routes, marks and labels as the strokes of one moment.
#pragma once

#include "plot/sprites.h"
#include "render/strokes.h"

// Each is drawn by its own shader, in this order.
typedef enum {
    FX_PLOT_LINES,
    FX_PLOT_COMETS,
    FX_PLOT_MARKS,
    FX_PLOT_SPRITES,
    FX_PLOT_STROKE_KINDS
} FxPlotStrokeKind;

typedef struct {
    const FxPlot *plot;
    const FxLettering *lettering;
    const FxRect *sprite_rects;
    FxCamera camera;
    double scale;       // from the plot's sizes to the pass's pixels
    double frame_scale; // from the job's pixels to those
    bool is_at_rest;    // so that labels can lie on whole pixels
    double label_opacity;
    double phase, turn; // of the main motion, and of a globe
} FxPlotShot;

void fx_plot_add_strokes(const FxPlotShot *shot, FxStrokes strokes[FX_PLOT_STROKE_KINDS],
                         FxTiles *tiles);

// Marks all that the strokes may touch at any phase.
void fx_plot_mark_reach(const FxPlotShot *shot, FxTiles *tiles);
