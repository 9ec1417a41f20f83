// A diagram while it is being read. What a tool's markup tells comes first; geometry then finds
// the edges and nodes among the shapes that are left, and joins the ends that are still loose.
#pragma once

#include "base/places.h"
#include "diagram/shapes.h"
#include "diagram/trace.h"

typedef struct {
    GPtrArray *body, *words; // FxShape; either may be empty
    char *id;                // by which the tool knows it, or NULL
    FxBox box;               // round its body, or else its words
    FxLine *outline;         // the hull of the same
    bool is_dropped, is_asked_for;
} FxNodeDraft;

typedef struct {
    GPtrArray *shafts, *heads; // FxShape
    FxLine *line;
    char *id;
    int ends[2];     // the nodes at the start and the end of the line, or FX_LOOSE_END
    FxPoint tips[2]; // how far the heads there reach
    enum { FX_NO_HEAD, FX_BLUNT_HEAD, FX_ARROWHEAD } head[2];
    bool is_animated;  // by the file itself
    bool is_area;      // its shaft is the outline of a block arrow
    bool is_asked_for; // by its id
    bool is_doubtful;  // it is an edge only if it turns out to join things
} FxEdgeDraft;

typedef struct {
    const FxShapes *shapes;
    bool *is_taken;         // each shape
    GPtrArray *nodes;       // FxNodeDraft
    GPtrArray *edges;       // FxEdgeDraft
    GPtrArray *labels;      // FxShape: what belongs to the edges' labels
    GHashTable *node_by_id; // its index, plus one
    double slack;           // how far short of a node an edge may stop
    bool is_sequence;
    int lineless_edges; // that the tool drew as areas
} FxReading;

FxReading fx_reading_create(const FxShapes *shapes);
void fx_reading_clear(FxReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxReading, fx_reading_clear)

static inline xmlNode *fx_reading_root(const FxReading *reading)
{
    return xmlDocGetRootElement(reading->shapes->document);
}

static inline bool fx_reading_is_free(const FxReading *reading, const FxShape *shape)
{
    return !reading->is_taken[shape->index];
}

// Takes the span's free shapes as a node, and returns it; NULL if there are none.
FxNodeDraft *fx_reading_add_node(FxReading *reading, FxSpan span, const char *id);

// Takes more of them for a node.
void fx_reading_extend_node(FxReading *reading, FxNodeDraft *node, FxSpan span);

// Takes the span's free shapes as an edge's label.
void fx_reading_add_label(FxReading *reading, FxSpan span);

// The index of the node with that id, which may be NULL, or FX_LOOSE_END.
int fx_reading_find_node(const FxReading *reading, const char *id);

// Gives an edge, which may be NULL, the ends that `names` has on either side of a separator, if
// both are ids of nodes. `prefix` goes before each.
void fx_reading_name_ends(const FxReading *reading, FxEdgeDraft *edge, const char *prefix,
                          const char *names, const char *separator);

// edges.c

// Takes the span's free shapes as an edge with its heads and label, and returns it; NULL if there
// is no line among them.
FxEdgeDraft *fx_reading_add_edge(FxReading *reading, FxSpan span, const char *id);

// Takes the shape as an edge if it is a block arrow, and returns that; otherwise NULL.
FxEdgeDraft *fx_reading_add_block_arrow(FxReading *reading, FxShape **shape, const char *id);

// Adds an edge for each separate line of the span, taken or not.
void fx_reading_add_lines(FxReading *reading, FxSpan span, const char *id);

typedef bool (*FxIsEdgeFn)(const FxShape *line, const void *data);

// Finds edges among the free shapes: lines that have an arrowhead, or of which `is_edge` is true
// if it is not NULL.
void fx_reading_find_edges(FxReading *reading, FxIsEdgeFn is_edge, const void *data);

// Takes as the edge's label the words from `next` on that lie beside it.
void fx_reading_take_labels(FxReading *reading, const FxEdgeDraft *edge, FxShape **next);

// Takes every free line as a doubtful edge.
void fx_reading_find_doubtful_edges(FxReading *reading);

// nodes.c

// Finds nodes among the free shapes: words, with the shapes that hold them or stand above them.
void fx_reading_find_labelled_nodes(FxReading *reading);

// Takes the shapes that are still free as nodes without words.
void fx_reading_find_plain_nodes(FxReading *reading);

// ends.c

// Gives every edge its ends, and drops the doubtful ones that join nothing.
void fx_reading_join_ends(FxReading *reading);

// Each tool's reader returns false, having done nothing, if the drawing is not that tool's.
bool fx_read_drawio(FxReading *reading);
bool fx_read_mermaid(FxReading *reading);
bool fx_read_graphviz(FxReading *reading);
bool fx_read_d2(FxReading *reading);
bool fx_read_plantuml(FxReading *reading);
bool fx_read_excalidraw(FxReading *reading);
