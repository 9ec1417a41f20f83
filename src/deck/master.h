// The theme, master and layouts of a new deck.
#pragma once

#include "deck/new_deck.h"

// The start of most parts' content types.
#define FX_OFFICE_TYPE "application/vnd.openxmlformats-officedocument."

// Adds them for slides of this size, in the colours of `look`. Returns the blank layout.
const FxDeckPart *fx_master_add(FxDeckPart *presentation, FxBox slide, const FxSlide *look);

// Adds and returns the master of the speaker's notes.
const FxDeckPart *fx_master_add_for_notes(FxDeckPart *presentation, FxBox slide,
                                          const FxSlide *look);

// A colour as six hex digits, which last to the end of the block.
#define FX_HEX(color) fx_master_hex((char[7]){0}, color)
const char *fx_master_hex(char text[7], FxColor color);

// The largest box of the proportions of `shape` that is centred in `room`.
FxBox fx_box_fit(FxBox shape, FxBox room);
