#include "glsl/preprocessor.h"

#include "glsl/arithmetic.h"
#include "glsl/tokens.h"

#include <string.h>

// Of the result without its spaces, and of all the tokens that are copied on the way to it.
enum { MAX_RESULT_BYTES = 2 << 20, MAX_COPIED_BYTES = 8 * MAX_RESULT_BYTES };

typedef struct {
    bool takes_arguments;
    GHashTable *parameters; // a name gives its position, from 1
    const FxLexeme *body, *end;
    bool busy; // being expanded, and so not expanded again
} Macro;

typedef enum { BRANCH_TAKEN, BRANCH_AWAITED, BRANCH_PAST } Branch;

typedef struct {
    GStringChunk *strings;
    const FxLexeme *next, *end; // of the source
    GHashTable *macros;         // by name
    GPtrArray *definitions;     // owns every Macro, since one may be undefined during its own call
    GArray *branches;           // a Branch for each open #if
    int line;                   // of the last token that was read from the source
    size_t copied_bytes;
    GError *error; // ends all reading
} Preprocessor;

// Tokens that are yet to be scanned: a macro's replacement, or an argument.
typedef struct {
    GArray *tokens;
    guint next;
    Macro *macro; // or NULL
} Pending;

typedef struct {
    GArray *stack; // Pending, innermost last
    bool ends_in_source;
    int depth; // of the arguments that it is within
} Input;

static GArray *create_list(void)
{
    return g_array_new(FALSE, FALSE, sizeof(FxLexeme));
}

static bool is(const FxLexeme *token, const char *text)
{
    return g_str_equal(token->text, text);
}

static void refuse_growth(Preprocessor *pp)
{
    if (!pp->error)
        fx_refuse(&pp->error, "0:%d: macros expand past the limit of %d MiB", pp->line,
                  MAX_RESULT_BYTES >> 20);
}

static void refuse_nesting(Preprocessor *pp)
{
    if (!pp->error)
        fx_refuse(&pp->error, "0:%d: past the limit of %d nested brackets or macros", pp->line,
                  FX_MAX_NESTING);
}

// All copying goes through here, which is what bounds the work.
static void append(Preprocessor *pp, GArray *list, const FxLexeme *token)
{
    pp->copied_bytes += strlen(token->text);
    if (pp->copied_bytes > MAX_COPIED_BYTES)
        refuse_growth(pp);
    else
        g_array_append_vals(list, token, 1);
}

static void read_directive(Preprocessor *pp);

static bool is_skipping(const Preprocessor *pp)
{
    return pp->branches->len > 0 &&
           g_array_index(pp->branches, Branch, pp->branches->len - 1) != BRANCH_TAKEN;
}

static bool take_from_source(Preprocessor *pp, FxLexeme *token)
{
    while (pp->next < pp->end && !pp->error) {
        *token = *pp->next++;
        pp->line = token->line;
        if (token->starts_line && is(token, "#"))
            read_directive(pp);
        else if (!is_skipping(pp))
            return true;
    }
    return false;
}

// Takes `tokens`.
static void push(Input *input, GArray *tokens, Macro *macro)
{
    Pending pending = {.tokens = tokens, .macro = macro};
    g_array_append_val(input->stack, pending);
    if (macro)
        macro->busy = true;
}

static void clear_pending(gpointer data)
{
    Pending *pending = data;
    g_array_unref(pending->tokens);
    if (pending->macro)
        pending->macro->busy = false;
}

static bool take(Preprocessor *pp, Input *input, FxLexeme *token)
{
    while (input->stack->len > 0 && !pp->error) {
        Pending *top = &g_array_index(input->stack, Pending, input->stack->len - 1);
        if (top->next < top->tokens->len) {
            *token = g_array_index(top->tokens, FxLexeme, top->next++);
            return true;
        }
        g_array_remove_index(input->stack, input->stack->len - 1);
    }
    return input->ends_in_source && take_from_source(pp, token);
}

// Returns a list of tokens for each argument, or NULL if no bracket follows.
static GPtrArray *take_arguments(Preprocessor *pp, Input *input)
{
    FxLexeme token;
    if (!take(pp, input, &token))
        return NULL;
    if (!is(&token, "(")) {
        push(input, g_array_append_vals(create_list(), &token, 1), NULL);
        return NULL;
    }
    GPtrArray *arguments = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(arguments, create_list());
    for (int depth = 0; take(pp, input, &token);) {
        depth += is(&token, "(") - is(&token, ")");
        if (depth < 0)
            break;
        if (depth == 0 && is(&token, ","))
            g_ptr_array_add(arguments, create_list());
        else
            append(pp, arguments->pdata[arguments->len - 1], &token);
    }
    return arguments;
}

static GArray *expand(Preprocessor *pp, GArray *tokens, int depth);

// Joins the token at `index` to the one before it.
static void paste(Preprocessor *pp, GArray *list, guint index)
{
    FxLexeme joined = g_array_index(list, FxLexeme, index - 1);
    g_autofree char *text =
        g_strconcat(joined.text, g_array_index(list, FxLexeme, index).text, NULL);
    pp->copied_bytes += strlen(text);
    g_array_index(list, FxLexeme, index - 1).text = g_string_chunk_insert(pp->strings, text);
    g_array_remove_index(list, index);
}

// `arguments` is NULL for a macro that takes none.
static GArray *substitute(Preprocessor *pp, const Macro *macro, const GPtrArray *arguments,
                          int depth)
{
    g_autoptr(GPtrArray) expanded = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; arguments && i < arguments->len; i++)
        g_ptr_array_add(expanded, expand(pp, arguments->pdata[i], depth + 1));

    GArray *result = create_list();
    for (const FxLexeme *at = macro->body; at < macro->end && !pp->error; at++) {
        if (++pp->copied_bytes > MAX_COPIED_BYTES) // even an empty argument takes time
            refuse_growth(pp);
        if (is(at, "##"))
            continue;
        bool pastes_left = at > macro->body && is(at - 1, "##");
        bool pastes_right = at + 1 < macro->end && is(at + 1, "##");
        guint start = result->len;
        guint position = GPOINTER_TO_UINT(g_hash_table_lookup(macro->parameters, at->text));
        if (position == 0) {
            append(pp, result, at);
        } else if (arguments && position <= arguments->len) {
            const GPtrArray *values = pastes_left || pastes_right ? arguments : expanded;
            const GArray *value = values->pdata[position - 1];
            for (guint i = 0; i < value->len; i++)
                append(pp, result, &g_array_index(value, FxLexeme, i));
        }
        if (pastes_left && start > 0 && start < result->len)
            paste(pp, result, start);
    }
    return result;
}

// False if the token is not the use of a macro.
static bool replace_macro(Preprocessor *pp, Input *input, const FxLexeme *token)
{
    Macro *macro = g_hash_table_lookup(pp->macros, token->text);
    if (!macro || macro->busy)
        return false;
    g_autoptr(GPtrArray) arguments = macro->takes_arguments ? take_arguments(pp, input) : NULL;
    if (macro->takes_arguments && !arguments)
        return false;
    if (input->depth >= FX_MAX_NESTING || input->stack->len >= FX_MAX_NESTING) {
        refuse_nesting(pp);
        return false;
    }
    GArray *replacement = substitute(pp, macro, arguments, input->depth);
    for (guint i = 0; i < replacement->len; i++)
        g_array_index(replacement, FxLexeme, i).line = token->line;
    push(input, replacement, macro);
    return true;
}

// Returns a new list: `tokens`, or if that is NULL the rest of the source, with no macros left.
static GArray *expand(Preprocessor *pp, GArray *tokens, int depth)
{
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Pending));
    g_array_set_clear_func(stack, clear_pending);
    Input input = {.stack = stack, .ends_in_source = !tokens, .depth = depth};
    if (tokens)
        push(&input, g_array_ref(tokens), NULL);
    GArray *result = create_list();
    size_t bytes = 0;
    for (FxLexeme token; take(pp, &input, &token);) {
        if (replace_macro(pp, &input, &token))
            continue;
        append(pp, result, &token);
        bytes += strlen(token.text);
        if (bytes > MAX_RESULT_BYTES)
            refuse_growth(pp);
    }
    return result;
}

static void destroy_macro(gpointer data)
{
    Macro *macro = data;
    g_hash_table_unref(macro->parameters);
    g_free(macro);
}

static void define(Preprocessor *pp, const FxLexeme *name, const FxLexeme *end)
{
    const FxLexeme *at = name + 1;
    Macro *macro = g_new0(Macro, 1);
    macro->parameters = g_hash_table_new(g_str_hash, g_str_equal);
    macro->takes_arguments = at < end && is(at, "(") && !at->spaced;
    if (macro->takes_arguments) {
        guint count = 0;
        for (at++; at < end && !is(at, ")"); at++)
            if (!is(at, ","))
                g_hash_table_insert(macro->parameters, (char *)at->text, GUINT_TO_POINTER(++count));
        at += at < end;
    }
    macro->body = at;
    macro->end = end;
    g_ptr_array_add(pp->definitions, macro);
    g_hash_table_insert(pp->macros, (char *)name->text, macro);
}

static bool is_defined(const Preprocessor *pp, const FxLexeme *name, const FxLexeme *end)
{
    return name < end && g_hash_table_contains(pp->macros, name->text);
}

// Whether the condition of an #if, #elif, #else, #ifdef or #ifndef is true.
static bool test(Preprocessor *pp, const FxLexeme *directive, const FxLexeme *end)
{
    if (is(directive, "else"))
        return true;
    if (is(directive, "ifdef") || is(directive, "ifndef"))
        return is_defined(pp, directive + 1, end) == is(directive, "ifdef");

    g_autoptr(GArray) written = create_list();
    for (const FxLexeme *at = directive + 1; at < end; at++) {
        FxLexeme token = *at;
        if (is(at, "defined") && at + 1 < end) {
            bool bracketed = is(at + 1, "(");
            token.text = is_defined(pp, at + 1 + bracketed, end) ? "1" : "0";
            at += MIN(bracketed ? 3 : 1, end - at - 1);
        }
        append(pp, written, &token);
    }
    g_autoptr(GArray) expanded = expand(pp, written, 0);
    int32_t value;
    if (!fx_arithmetic_evaluate(expanded, &value))
        refuse_nesting(pp);
    return value != 0;
}

// Returns false for a directive that is not part of an #if.
static bool read_conditional(Preprocessor *pp, const FxLexeme *directive, const FxLexeme *end)
{
    bool opens = is(directive, "if") || is(directive, "ifdef") || is(directive, "ifndef");
    if (opens) {
        Branch branch = is_skipping(pp) ? BRANCH_PAST : BRANCH_AWAITED;
        g_array_append_val(pp->branches, branch);
    }
    if (pp->branches->len == 0)
        return false;
    Branch *branch = &g_array_index(pp->branches, Branch, pp->branches->len - 1);
    if (is(directive, "endif"))
        g_array_set_size(pp->branches, pp->branches->len - 1);
    else if (!opens && !is(directive, "elif") && !is(directive, "else"))
        return false;
    else if (*branch != BRANCH_AWAITED)
        *branch = BRANCH_PAST;
    else if (test(pp, directive, end))
        *branch = BRANCH_TAKEN;
    return true;
}

// Reads the rest of the line, after its #.
static void read_directive(Preprocessor *pp)
{
    const FxLexeme *directive = pp->next;
    while (pp->next < pp->end && !pp->next->starts_line)
        pp->next++;
    const FxLexeme *end = pp->next;
    if (directive == end || read_conditional(pp, directive, end))
        return;
    if (is_skipping(pp) || directive + 1 == end)
        return;
    if (is(directive, "define"))
        define(pp, directive + 1, end);
    else if (is(directive, "undef"))
        g_hash_table_remove(pp->macros, directive[1].text);
}

static char *spell(const GArray *tokens)
{
    GString *text = g_string_new(NULL);
    int line = 1;
    for (guint i = 0; i < tokens->len; i++) {
        const FxLexeme *token = &g_array_index(tokens, FxLexeme, i);
        for (; line < token->line; line++)
            g_string_append_c(text, '\n');
        g_string_append_c(g_string_append(text, token->text), ' ');
    }
    return g_string_free(text, FALSE);
}

char *fx_preprocessor_run(const char *glsl, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1 << 14);
    g_autoptr(GArray) source = fx_lexer_split(glsl, strings);
    if (source->len == 0)
        return g_strdup("");
    g_autoptr(GHashTable) macros = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) definitions = g_ptr_array_new_with_free_func(destroy_macro);
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(Branch));
    Preprocessor pp = {.strings = strings,
                       .next = &g_array_index(source, FxLexeme, 0),
                       .end = &g_array_index(source, FxLexeme, source->len),
                       .macros = macros,
                       .definitions = definitions,
                       .branches = branches};
    g_autoptr(GArray) result = expand(&pp, NULL, 0);
    if (pp.error) {
        g_propagate_error(error, pp.error);
        return NULL;
    }
    return spell(result);
}
