// Splits GLSL that has not been preprocessed into the preprocessor's tokens.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *text;
    int line;         // from 1
    bool starts_line; // in the sense of a directive, which a comment's line break does not end
    bool spaced;      // white space or a comment comes before it
} FxLexeme;

// Returns an array of FxLexeme, whose texts are kept in `strings`. Comments are dropped, and a line
// that ends with a backslash is joined to the next.
GArray *fx_lexer_split(const char *glsl, GStringChunk *strings);

// The length of the name, number or operator that `text` starts with, which is at least 1.
size_t fx_lexer_token_length(const char *text);
