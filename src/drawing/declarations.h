// CSS as text: how it nests, and the "property: value" pairs of a rule or a style attribute.
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct {
    char *property; // in lower case, unless it is a custom one
    char *value;    // without "!important"
    bool is_important;
} FxDeclaration;

// Returns an array of FxDeclaration, which owns their strings. `text` may be NULL.
GArray *fx_declarations_parse(const char *text);

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FX_EACH_DECLARATION(declaration, array)                                                    \
    for (const FxDeclaration *declaration = (const FxDeclaration *)(void *)(array)->data;          \
         declaration && declaration < (const FxDeclaration *)(void *)(array)->data + (array)->len; \
         declaration++)
// NOLINTEND(bugprone-macro-parentheses)

// Writes it as CSS, with its semicolon.
void fx_declaration_append(GString *css, const FxDeclaration *declaration);

// The first of the characters in `stops` that is outside all quotes and brackets, or else the end.
const char *fx_css_find(const char *text, const char *stops);

// Splits the text at those same places. The parts are trimmed, and none is empty.
char **fx_css_split(const char *text, const char *stops);

char *fx_css_without_comments(const char *text);
