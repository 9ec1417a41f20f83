// Lays out the labels and legends of plots, for the view of each step.
#pragma once

#include "scene/label_style.h"

// The steps' layers and views must be final. The summary says how many labels found no room.
bool fx_plots_letter(const FxLabelStyle *style, GError **error);
