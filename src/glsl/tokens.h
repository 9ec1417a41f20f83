// Preprocessed GLSL as tokens that can be edited in place, and the declarations among them.
// This is no parser: on text that is not GLSL it finds what it finds, and the compiler complains.
#pragma once

#include "base/error.h"

enum { FX_MAX_NESTING = 200 }; // of brackets, of macros and of calls

typedef struct {
    const char *text;
    const char *before, *after; // insertions, or NULL
    int line;                   // from 1
    int depth;                  // of the brackets round it, of any kind
    int partner;                // of an opening bracket: the index of the one that closes it
} FxToken;

typedef enum {
    FX_DECLARED_GLOBAL,
    FX_DECLARED_FUNCTION,
    FX_DECLARED_PARAMETER,
    FX_DECLARED_MEMBER,
    FX_DECLARED_LOCAL,
} FxDeclaredKind;

// Indices of tokens. In `float[2] a[3] = b` they are those of `float`, `a` and `=`.
typedef struct {
    FxDeclaredKind kind;
    int type, name, end;
    int body; // the opening brace of a function, or of a parameter's function; 0 for none
} FxDeclared;

typedef struct {
    FxToken *items;
    int count;
    GArray *declared;    // FxDeclared, in order
    GHashTable *words;   // every name and keyword
    GHashTable *names;   // those that are declared anywhere
    GHashTable *globals; // those that are declared outside functions and structs
    GHashTable *structs;
    GStringChunk *strings;
} FxTokens;

// Directives are dropped. Refuses nesting that would overflow a compiler's stack, with an error in
// the form of a compiler's log.
FxTokens *fx_tokens_create(const char *glsl, GError **error);
void fx_tokens_destroy(FxTokens *tokens);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxTokens, fx_tokens_destroy)

// False for an index out of range.
bool fx_tokens_is(const FxTokens *tokens, int index, const char *text);

bool fx_tokens_mention(const FxTokens *tokens, const char *word);
bool fx_tokens_define_function(const FxTokens *tokens, const char *name);

// The index of the comma, semicolon or closing bracket that ends the value which starts at `index`.
int fx_tokens_end_of_value(const FxTokens *tokens, int index);

// Tokens `first` up to `end` on one line, without insertions.
char *fx_tokens_quote(const FxTokens *tokens, int first, int end);

// Adds text to a token's `before` or `after`.
void fx_tokens_insert(FxTokens *tokens, const char **where, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// Appends the tokens below `end` to `text`, whose last line is number `line`. Each is on its line.
void fx_tokens_write(const FxTokens *tokens, int end, int line, GString *text);
