// What takes up room in one picture of a plot, so that a label can be tried against it quickly.
#pragma once

#include "base/frame.h"

typedef struct FxRoom FxRoom;

// Labels must lie within `bounds`.
FxRoom *fx_room_create(FxBox bounds);
void fx_room_destroy(FxRoom *room);

// The harm of what no label may touch.
#define FX_ROOM_TAKEN 1e6

// Covering any of the box will do that much harm, unless it is to a label of `owner`.
void fx_room_add(FxRoom *room, FxBox box, double harm, int owner);

// The same for all along a line.
void fx_room_add_line(FxRoom *room, FxPoint from, FxPoint to, double width, double harm, int owner);

// The harm that a box of `owner` would do, or FX_ROOM_TAKEN or more if it cannot be there. Counting
// stops at `enough`.
double fx_room_harm(const FxRoom *room, FxBox box, int owner, double enough);
