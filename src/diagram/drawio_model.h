// The model that many of draw.io's SVG files hold: its cells, and what each edge joins.
#pragma once

#include "diagram/shapes.h"

typedef struct FxModel FxModel;

// Reads the page that the shapes show. A model that is missing or damaged has no cells.
FxModel *fx_model_read(const FxShapes *shapes);
void fx_model_destroy(FxModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxModel, fx_model_destroy)

// The mxCell element with that id, which may be NULL, or NULL.
const xmlNode *fx_model_cell(const FxModel *model, const char *id);

bool fx_cell_is_edge(const xmlNode *cell);

// Whether it is an edge that is drawn as a block arrow, and joins something. A loose one is a
// picture.
bool fx_cell_is_block_arrow(const xmlNode *cell);

// Whether the model has an edge, of such arrows or of the rest, that could be drawn from the one
// point to the other.
bool fx_model_has_edge(const FxModel *model, bool is_block_arrow, FxPoint start, FxPoint end);
