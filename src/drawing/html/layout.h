// Sizes and places boxes, as a browser does with blocks, flex boxes and tables.
#pragma once

#include "drawing/html/box.h"

// Lays out `root` in a box of this width and height, with letters `condense` times their own
// width. Returns how far right and down its contents reach. It may be called again.
FxPoint fx_html_lay_out(FxHtmlBox *root, double width, double height, double condense);

// How far right and down the contents of a box that is laid out reach, from its top left.
FxPoint fx_html_reach(const FxHtmlBox *box);

// Lays out what is in a box whose frame is to be `width` wide. `room_height` is what a height of
// 100% is, and may be NAN.
void fx_html_lay_out_box(FxHtmlBox *box, double width, double room_height, double condense);
