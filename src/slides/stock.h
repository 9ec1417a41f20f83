// The loops that earlier runs have left in decks, found by their stamps, so that a loop is drawn
// again only if its recipe has changed. Any thread may use a stock.
#pragma once

#include "deck/media.h"

typedef struct FxStock FxStock;

FxStock *fx_stock_create(void);
void fx_stock_destroy(FxStock *stock);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxStock, fx_stock_destroy)

// The archive must outlive the stock, and stay unchanged while that is used.
void fx_stock_add_archive(FxStock *stock, FxArchive *archive);

// Adds the deck at `path`, if there is one.
void fx_stock_add_file(FxStock *stock, const char *path);

// Gives `media` the files of its recipe, if they are in stock.
bool fx_stock_fetch(FxStock *stock, FxMedia *media);

// Whether the shape already plays the loop of this recipe.
bool fx_stock_is_shown(FxDeckShape shape, uint64_t build);
