// Scaling a picture into a box.
#pragma once

#include "picture/image.h"

// Where a picture of `size` lies when it is fitted to `box` and centred. It may overhang.
FxRect fx_fit_place(FxSize size, FxSize box, FxFit fit);

// A premultiplied frame of size `box`, with `picture` scaled to `place` in it.
FxFrame *fx_fit_draw(const FxFrame *picture, bool premultiplied, FxRect place, FxSize box,
                     GError **error);
