// The layers that plot a table's rows: radar, noise-radar, globe and map.
#pragma once

#include "plot/lettering.h"
#include "scene/kinds.h"

extern const FxLayerKind fx_kind_globe, fx_kind_map, fx_kind_noise_radar, fx_kind_radar;

// The `part` of such a layer. A step with another view has a copy of the layer, with a part that
// borrows all but its lettering from the original's.
typedef struct {
    FxParam *params; // the effect's, and then the kind's
    FxPlot *plot;
    int most_labels;
    const char *origin;     // of its table, for messages
    FxLettering *lettering; // NULL if it has no marks
    double zoom;            // of the view that it is lettered for
    GPtrArray *copies;      // the parts of the copies
} FxPlotPart;

// NULL for a layer of any other kind.
FxPlotPart *fx_layer_plot_part(const FxLayer *layer);

// Whether the layer at `index` ever draws more than its effect does.
bool fx_job_plots(const FxJob *job, int index);

// Gives an effect that includes <earth.glsl> its land: the Earth's, unless `own_land` is given.
void fx_plot_supply_land(FxLayerBuilder *builder, const FxLand *own_land);

// The motion of a finished globe.
FxGlobeMotion fx_plot_globe_motion(const FxLayer *layer);

// The phase of a globe's turn in frame 0, which is known before the steps are; 0 for other plots.
double fx_plot_first_turn(const FxJob *job, const FxLayer *layer);

// The same at any moment.
double fx_plot_turn(const FxJob *job, const FxLayer *layer, const FxPass *pass,
                    const FxMoment *moment);

// For the layer as it is seen in `box`, at that phase of a globe's turn.
FxCamera fx_plot_camera(const FxLayer *layer, FxBox box, double turn);

// Whether the parameter's default depends on the length of the loop.
bool fx_plot_follows_duration(const FxLayer *layer, const FxParam *param);
