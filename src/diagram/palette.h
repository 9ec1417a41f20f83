// Colours for traffic that look as if they belonged to the diagram.
#pragma once

#include "diagram/diagram.h"

// The diagram's commonest hue that is no warning, or else blue, strong enough to show on `paper`.
FxColor fx_diagram_accent(const FxDiagram *diagram, FxColor paper);

// For a pulse on a line of this colour: its own hue if it has one, and otherwise `accent`.
FxColor fx_pulse_color(FxColor line, FxColor accent, FxColor paper);
