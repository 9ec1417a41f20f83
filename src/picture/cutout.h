// Taking a mark, such as a logo, off the plain background that it was saved on.
#pragma once

#include "base/frame.h"

typedef struct {
    FxColor color;
    int contrast; // how many levels the mark differs from it by; 0 if there is nothing to remove
} FxPaper;

// The paper of an opaque picture is the colour that prevails along its edges.
FxPaper fx_paper_find(const FxFrame *picture);

// Makes the paper clear in a premultiplied frame. Laid on that paper again, it looks as it did.
void fx_paper_remove(FxPaper paper, FxFrame *frame);
