// The key to a plot's colours and sizes. Lengths are in the job's pixels.
#pragma once

#include "picture/text.h"
#include "plot/plot.h"

typedef struct {
    FxBox box;
    GArray *entries;
} FxLegend;

// Lays it out in the bottom left corner of `bounds`, in the type that `words` has. It has no
// entries if the plot needs none, or if they do not fit.
bool fx_legend_init(FxLegend *legend, const FxPlot *plot, FxTextParams words, FxBox bounds,
                    GError **error);
void fx_legend_clear(FxLegend *legend); // accepts a zeroed one

// Returns a new frame, with premultiplied alpha, that shows its box enlarged by `scale`.
FxFrame *fx_legend_draw(const FxLegend *legend, const FxPlot *plot, double scale);
