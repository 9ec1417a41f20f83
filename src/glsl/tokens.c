#include "glsl/tokens.h"

#include "glsl/lexer.h"

#include <string.h>

enum { MAX_EXPRESSION_TOKENS = 8192 };

static bool starts_word(const char *text)
{
    return g_ascii_isalpha(*text) || *text == '_';
}

static void split(FxTokens *tokens, const char *glsl)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(FxToken));
    g_autoptr(GString) text = g_string_new(NULL);
    for (int line = 1; *glsl;) {
        if (g_ascii_isspace(*glsl)) {
            line += *glsl++ == '\n';
        } else if (*glsl == '#') {
            glsl += strcspn(glsl, "\n");
        } else {
            g_string_append_len(g_string_truncate(text, 0), glsl,
                                (gssize)fx_lexer_token_length(glsl));
            glsl += text->len;
            char *kept = g_string_chunk_insert_const(tokens->strings, text->str);
            g_array_append_val(items, ((FxToken){.text = kept, .line = line}));
            if (starts_word(kept))
                g_hash_table_add(tokens->words, kept);
        }
    }
    tokens->count = (int)items->len;
    tokens->items = (FxToken *)g_array_free(items, FALSE);
}

static bool pair_brackets(FxTokens *tokens, GError **error)
{
    int open[FX_MAX_NESTING], depth = 0, run = 0;
    for (int i = 0; i < tokens->count; i++) {
        FxToken *token = &tokens->items[i];
        if (strchr(")]}", *token->text) && depth > 0)
            tokens->items[open[--depth]].partner = i;
        token->depth = depth;
        token->partner = i;
        run = strchr(";,{}", *token->text) ? 0 : run + 1;
        if (depth == FX_MAX_NESTING || run > MAX_EXPRESSION_TOKENS)
            return fx_refuse(error, "0:%d: past the limit of %d %s", token->line,
                             depth == FX_MAX_NESTING ? FX_MAX_NESTING : MAX_EXPRESSION_TOKENS,
                             depth == FX_MAX_NESTING ? "nested brackets"
                                                     : "tokens in an expression");
        if (strchr("([{", *token->text))
            open[depth++] = i;
    }
    return true;
}

bool fx_tokens_is(const FxTokens *tokens, int index, const char *text)
{
    return index >= 0 && index < tokens->count && g_str_equal(tokens->items[index].text, text);
}

static bool is_word(const FxTokens *tokens, int index)
{
    return index < tokens->count && starts_word(tokens->items[index].text);
}

static bool is_type(const FxTokens *tokens, int index)
{
    static const char *const scalars[] = {"float", "int", "uint", "bool", "void", "double", NULL};
    const char *text = tokens->items[index].text;
    const char *stem = text + (strchr("biud", *text) != NULL);
    bool sized = (g_str_has_prefix(stem, "vec") || g_str_has_prefix(stem, "mat")) &&
                 g_ascii_isdigit(stem[3]);
    return sized || g_strv_contains(scalars, text) || g_str_has_prefix(stem, "sampler") ||
           g_hash_table_contains(tokens->structs, text);
}

static int skip_dimensions(const FxTokens *tokens, int index)
{
    while (fx_tokens_is(tokens, index, "["))
        index = tokens->items[index].partner + 1;
    return index;
}

static void declare(FxTokens *tokens, FxDeclared declared)
{
    g_array_append_val(tokens->declared, declared);
    char *name = (char *)tokens->items[declared.name].text;
    g_hash_table_add(tokens->names, name);
    if (declared.kind == FX_DECLARED_GLOBAL || declared.kind == FX_DECLARED_FUNCTION)
        g_hash_table_add(tokens->globals, name);
}

int fx_tokens_end_of_value(const FxTokens *tokens, int index)
{
    while (index < tokens->count && !strchr(",;)", *tokens->items[index].text))
        index = tokens->items[index].partner + 1;
    return index;
}

// Reads `a, b[2] = c, d`, and returns the index of the last token that it read.
static int scan_variables(FxTokens *tokens, FxDeclared declared)
{
    while (is_word(tokens, declared.name)) {
        declared.end = skip_dimensions(tokens, declared.name + 1);
        declare(tokens, declared);
        int at = fx_tokens_end_of_value(tokens, declared.end);
        if (declared.kind == FX_DECLARED_PARAMETER || !fx_tokens_is(tokens, at, ","))
            return at;
        declared.name = at + 1;
    }
    return declared.name - 1;
}

static void scan(FxTokens *tokens, int first, int end, FxDeclaredKind kind, int body);

// Returns the index of the closing bracket.
static int scan_within(FxTokens *tokens, int bracket, FxDeclaredKind kind, int body)
{
    scan(tokens, bracket + 1, tokens->items[bracket].partner, kind, body);
    return tokens->items[bracket].partner;
}

static int scan_struct(FxTokens *tokens, int keyword, FxDeclaredKind kind)
{
    int brace = keyword + 1;
    if (is_word(tokens, brace)) {
        g_hash_table_add(tokens->structs, (char *)tokens->items[brace].text);
        g_hash_table_add(tokens->names, (char *)tokens->items[brace++].text);
    }
    if (!fx_tokens_is(tokens, brace, "{"))
        return keyword;
    int name = skip_dimensions(tokens, scan_within(tokens, brace, FX_DECLARED_MEMBER, 0) + 1);
    return scan_variables(tokens, (FxDeclared){kind, keyword, name, .body = 0});
}

static int scan_function(FxTokens *tokens, int type, int name)
{
    int end = tokens->items[name + 1].partner + 1;
    int body = fx_tokens_is(tokens, end, "{") ? end : 0;
    declare(tokens, (FxDeclared){FX_DECLARED_FUNCTION, type, name, name + 1, body});
    scan_within(tokens, name + 1, FX_DECLARED_PARAMETER, body);
    return body ? scan_within(tokens, body, FX_DECLARED_LOCAL, 0) : end - 1;
}

// In GLSL, a type followed by a name is always a declaration.
static void scan(FxTokens *tokens, int first, int end, FxDeclaredKind kind, int body)
{
    for (int i = first; i < end; i++) {
        if (fx_tokens_is(tokens, i, "struct")) {
            i = scan_struct(tokens, i, kind);
        } else if (is_type(tokens, i)) {
            int name = skip_dimensions(tokens, i + 1);
            if (is_word(tokens, name) && fx_tokens_is(tokens, name + 1, "("))
                i = scan_function(tokens, i, name);
            else
                i = scan_variables(tokens, (FxDeclared){kind, i, name, .body = body});
        }
    }
}

FxTokens *fx_tokens_create(const char *glsl, GError **error)
{
    g_autoptr(FxTokens) tokens = g_new0(FxTokens, 1);
    tokens->declared = g_array_new(FALSE, FALSE, sizeof(FxDeclared));
    tokens->words = g_hash_table_new(g_str_hash, g_str_equal);
    tokens->names = g_hash_table_new(g_str_hash, g_str_equal);
    tokens->globals = g_hash_table_new(g_str_hash, g_str_equal);
    tokens->structs = g_hash_table_new(g_str_hash, g_str_equal);
    tokens->strings = g_string_chunk_new(1 << 12);
    split(tokens, glsl);
    if (!pair_brackets(tokens, error))
        return NULL;
    scan(tokens, 0, tokens->count, FX_DECLARED_GLOBAL, 0);
    return g_steal_pointer(&tokens);
}

void fx_tokens_destroy(FxTokens *tokens)
{
    if (!tokens)
        return;
    g_free(tokens->items);
    g_array_unref(tokens->declared);
    g_hash_table_unref(tokens->words);
    g_hash_table_unref(tokens->names);
    g_hash_table_unref(tokens->globals);
    g_hash_table_unref(tokens->structs);
    g_string_chunk_free(tokens->strings);
    g_free(tokens);
}

bool fx_tokens_mention(const FxTokens *tokens, const char *word)
{
    return g_hash_table_contains(tokens->words, word);
}

bool fx_tokens_define_function(const FxTokens *tokens, const char *name)
{
    for (guint i = 0; i < tokens->declared->len; i++) {
        const FxDeclared *declared = &g_array_index(tokens->declared, FxDeclared, i);
        if (declared->kind == FX_DECLARED_FUNCTION && declared->body &&
            fx_tokens_is(tokens, declared->name, name))
            return true;
    }
    return false;
}

char *fx_tokens_quote(const FxTokens *tokens, int first, int end)
{
    GString *text = g_string_new(NULL);
    for (int i = first; i < end; i++)
        g_string_append_c(g_string_append(text, tokens->items[i].text), ' ');
    return g_string_free(text, FALSE);
}

void fx_tokens_insert(FxTokens *tokens, const char **where, const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(*where);
    va_list values;
    va_start(values, format);
    g_string_append_vprintf(text, format, values);
    va_end(values);
    *where = g_string_chunk_insert(tokens->strings, text->str);
}

void fx_tokens_write(const FxTokens *tokens, int end, int line, GString *text)
{
    for (int i = 0; i < end; i++) {
        const FxToken *token = &tokens->items[i];
        for (; line < token->line; line++)
            g_string_append_c(text, '\n');
        const char *parts[] = {token->before, token->text, token->after};
        for (size_t part = 0; part < G_N_ELEMENTS(parts); part++)
            if (parts[part])
                g_string_append_c(g_string_append(text, parts[part]), ' ');
    }
}
