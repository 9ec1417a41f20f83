// Finds room for one label after another, in a flat picture or all round a globe's turn. Lengths
// are in the job's pixels.
#pragma once

#include "plot/lettering.h"
#include "plot/room.h"

enum {
    FX_FEW_LABELS = 80, // the most for which there may be room for all
    FX_ALL_RINGS = 8,   // of places round a mark, about an em apart
};

typedef struct {
    const FxPlot *plot;
    FxBox bounds;
    double em;      // of the labels
    double spacing; // kept clear round each
    guint few;      // up to FX_FEW_LABELS, as the room allows
    int moments;
    FxCamera cameras[FX_GLOBE_MOMENTS];
    FxRoom *rooms[FX_GLOBE_MOMENTS];
} FxPlacer;

// It starts with the plot's marks and routes, its legend and what `params` keep clear.
void fx_placer_init(FxPlacer *placer, const FxPlot *plot, const FxLetteringParams *params,
                    const FxLegend *legend, double em);
void fx_placer_clear(FxPlacer *placer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxPlacer, fx_placer_clear)

// Whether a position that is seen so may have a label.
bool fx_placer_sees(const FxPlacer *placer, FxSight sight);

// One label on its way to a place. The caller fills in the label's mark, anchor and size.
typedef struct {
    FxLabel label;
    double radius; // of its mark
    int rings; // how far off it may go; with more than 1, it would sooner cover a mark than be lost
    FxSight sights[FX_GLOBE_MOMENTS];
    double exposure;   // how squarely it faces the camera, summed over the moments; 0 if never seen
    int first, length; // the moments at which it is shown
} FxTrial;

// Fills in the trial's sights and exposure, which the functions below need.
void fx_placer_look(const FxPlacer *placer, FxTrial *trial);

// Moves the label to the best place, and returns what that costs, or FX_ROOM_TAKEN or more if there
// is none.
double fx_placer_find(const FxPlacer *placer, FxTrial *trial);

// The same, but the label stays where it is.
double fx_placer_try(const FxPlacer *placer, FxTrial *trial);

// Keeps later labels off one that has found a place, and gives it the phases of its moments.
void fx_placer_take(FxPlacer *placer, FxTrial *trial);
