// Words that stand beside a position on a plot. Lengths are in the job's pixels.
#pragma once

#include "geo/sphere.h"
#include "plot/words.h"

// Labels are laid out at so many moments of a globe's turn, and take so many of them to fade.
enum { FX_GLOBE_MOMENTS = 96, FX_FADE_MOMENTS = 4 };

enum { FX_NO_MARK = -1 };

typedef struct {
    int mark; // FX_NO_MARK for an annotation
    FxVector anchor;
    FxBox box; // from where the anchor is seen; the words are in its middle
    FxWords words;
    bool has_leader;
    double first, span; // the phases of a globe's turn for which it is shown; a span of 1 is always
} FxLabel;

// How much of it is seen at that phase of a globe's turn, from 0 to 1.
double fx_label_opacity(const FxLabel *label, double phase);

// The two ends of its leader, from where its anchor is seen, given its mark's radius.
void fx_label_leader(const FxLabel *label, double radius, FxPoint *on_mark, FxPoint *on_label);
