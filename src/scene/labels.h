// Turns each layer's `label` into layers of their own: its words, and a leader line if it needs
// one.
#pragma once

#include "scene/label_style.h"

// Adds them on top, in every step. They are pinned, so that a view moves them but does not enlarge
// them. All that `style` says of plates is ignored.
bool fx_labels_add(FxLabelStyle style, GError **error);
