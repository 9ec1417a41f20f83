// GLSL text with its includes expanded, which remembers where each line came from.
#pragma once

#include "base/error.h"

typedef struct {
    const char *file;
    int line; // from 1
    const char *text;
} FxSourceLine;

typedef struct {
    GArray *lines;    // FxSourceLine
    GPtrArray *files; // the path of each file on disk that was included
    GStringChunk *strings;
    GHashTable *included;
    size_t bytes;
} FxSource;

FxSource *fx_source_create(void);
void fx_source_destroy(FxSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSource, fx_source_destroy)

// Appends `text`, the contents of `file`. `#include "x"` is looked up beside the including file,
// and `#include <x>` in shaders/lib or among the stand-ins for three.js. No file is included twice.
bool fx_source_append(FxSource *source, const char *file, const char *text, GError **error);

static inline const FxSourceLine *fx_source_line(const FxSource *source, guint index)
{
    return &g_array_index(source->lines, FxSourceLine, index);
}

// Adds a copy of each included file's path to `paths`.
void fx_source_list_files(const FxSource *source, GPtrArray *paths);

// All the lines as one text.
char *fx_source_join(const FxSource *source);

// The number of line breaks in `text`.
int fx_source_count_lines(const char *text);

// Rewrites a compiler's `log` with the user's own files and lines, each with its line shown.
// `offset` is how many lines the compiler was given before the source's first.
char *fx_source_explain(const FxSource *source, const char *log, int offset);
