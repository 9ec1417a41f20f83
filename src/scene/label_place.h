// Finds room for labels in one step. Everything here is in the pixels of the frame as it is seen.
#pragma once

#include "scene/job.h"

// What the layers of a step take up, and the labels that have been placed so far.
typedef struct FxLabelRoom FxLabelRoom;

typedef struct {
    FxBox box;
    FxPoint on_mark, on_label; // the nearest point of each to the other
    bool needs_leader;
    bool lies_on_layer; // and not on the bare background
    int side;           // of the mark; a hint for the next step
} FxLabelPlace;

FxLabelRoom *fx_label_room_create(const FxJob *job, const FxStep *step);
void fx_label_room_destroy(FxLabelRoom *room);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLabelRoom, fx_label_room_destroy)

// The part of layer `index` that its label stands beside.
FxBox fx_label_room_mark(const FxLabelRoom *room, int index);

// Whether any of that can be seen.
bool fx_label_room_shows(const FxLabelRoom *room, int index);

// Places a label of layer `index`, on `side` if no other is better, and takes that room. `gap` is
// what it keeps clear round itself.
FxLabelPlace fx_label_room_take(FxLabelRoom *room, int index, double width, double height,
                                double gap, int side);
