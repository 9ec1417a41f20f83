// What lies still under a map's marks: its land, and the lines of its routes.
#pragma once

#include "plot/camera.h"

// Returns a new frame, with premultiplied alpha, that shows this window of the camera's picture.
// `scale` turns the plot's sizes into its pixels, and the land's dots are `dot_zoom` times larger
// still.
FxFrame *fx_ground_draw(const FxPlot *plot, const FxCamera *camera, FxRect window, double scale,
                        double dot_zoom);
