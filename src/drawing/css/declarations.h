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

// Adds a copy of a declaration to such an array.
void fx_declarations_add(GArray *declarations, const char *property, const char *value,
                         bool is_important);

// The value of the last declaration of `property`, or NULL.
const char *fx_declarations_find(const GArray *declarations, const char *property);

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

#define FX_CSS_SPACES " \t\n\r\f"

// Whether `value`, which may be NULL, is one of these words. Letter case is ignored.
bool fx_css_is(const char *value, const char *words);

// Returns a copy of a name or an address without any quotes round it.
char *fx_css_unquote(const char *text);

typedef struct {
    char *name, *arguments;
    const char *end; // points into the text, past the closing bracket
} FxCssCall;

// Reads the function, such as rgb(0, 0, 0), at the very start of `text`, if there is one.
bool fx_css_call(const char *text, FxCssCall *call);
void fx_css_call_clear(FxCssCall *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxCssCall, fx_css_call_clear)

// How many characters at the start of `text` can be part of a name.
size_t fx_css_name_length(const char *text);

// Returns a copy of the address in the url() that `value` starts with, or NULL.
char *fx_css_url(const char *value);
