// A YAML or JSON document as a tree of text, with aliases and merge keys resolved.
// Scalars are never typed here, so 001122 stays a colour.
#pragma once

#include "base/error.h"

typedef struct FxNode {
    enum { FX_NODE_SCALAR, FX_NODE_LIST, FX_NODE_MAP } kind;
    const char *text; // of a scalar; NULL if nothing was written, or null
    bool is_null;     // written as null or ~
    GPtrArray *items; // FxNode: a list's items, or a map's keys and values in turn
    const char *file;
    int line;
    size_t weight; // nodes and bytes that it holds with aliases expanded
    int height;    // levels of nesting, likewise
} FxNode;

typedef struct {
    const FxNode *root; // always a map
    GPtrArray *nodes;
    GStringChunk *strings;
} FxYaml;

FxYaml *fx_yaml_parse(const char *file, const char *text, size_t size, GError **error);
void fx_yaml_destroy(FxYaml *yaml);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxYaml, fx_yaml_destroy)

static inline const FxNode *fx_node_item(const FxNode *node, guint index)
{
    return node->items->pdata[index];
}

// The value under `key` in a map, or NULL. Letter case is ignored.
const FxNode *fx_node_find(const FxNode *map, const char *key);

// A scalar's text, or all the scalars in a list joined by commas. `key` is for messages.
char *fx_node_flatten(const FxNode *node, const char *key, GError **error);

// "file:line"
char *fx_node_origin(const FxNode *node);

// Says that an error that is already set is at this node. Is false.
bool fx_node_blame(const FxNode *node, GError **error);
#define fx_node_refuse(node, error, ...)                                                           \
    (fx_refuse(error, __VA_ARGS__), fx_node_blame(node, error), fx_failed())
