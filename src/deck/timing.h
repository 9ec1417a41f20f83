// A page's tree of animations, in which a video is started as PowerPoint starts one.
#pragma once

#include "deck/deck.h"

// Whether any animation acts on the shape.
bool fx_timing_animates(FxDeckShape shape);

typedef struct {
    double seconds; // or 0 for a picture, which needs no starting
    bool loops;
} FxPlayback;

// Suits the page's animations to the shape with this id having become a video or a picture. Its
// effects stay, but for those on its paragraphs and on an earlier video.
void fx_timing_update(xmlNode *page, const char *id, FxPlayback playback);
