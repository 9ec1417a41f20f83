#include "glsl/aggregates.h"

#include "glsl/arithmetic.h"

enum { MAX_TOTAL_ELEMENTS = 1000000 };

typedef struct {
    const FxTokens *tokens;
    GHashTable *constants;   // the name of a whole constant gives its value, as text
    GHashTable *structs;     // the name of a struct gives its number of elements
    const char *last_struct; // the one that is being defined, or just has been
} Census;

// The value of the expression from token `first` up to `end`.
static int32_t evaluate(const Census *census, int first, int end)
{
    g_autoptr(GArray) lexemes = g_array_new(FALSE, FALSE, sizeof(FxLexeme));
    for (int i = first; i < end; i++) {
        const char *text = census->tokens->items[i].text;
        const char *value = g_hash_table_lookup(census->constants, text);
        g_array_append_val(lexemes, ((FxLexeme){.text = value ? value : text}));
    }
    int32_t value;
    return fx_arithmetic_evaluate(lexemes, &value) ? value : 0;
}

static void note_constant(Census *census, const FxDeclared *variable)
{
    const FxTokens *tokens = census->tokens;
    int type = variable->type;
    bool whole = fx_tokens_is(tokens, type, "int") || fx_tokens_is(tokens, type, "uint");
    // A precision may stand between the two.
    bool constant =
        fx_tokens_is(tokens, type - 1, "const") || fx_tokens_is(tokens, type - 2, "const");
    if (!whole || !constant || !fx_tokens_is(tokens, variable->end, "="))
        return;
    int end = fx_tokens_end_of_value(tokens, variable->end);
    g_hash_table_insert(census->constants, (char *)tokens->items[variable->name].text,
                        g_strdup_printf("%d", evaluate(census, variable->end + 1, end)));
}

// Multiplies `elements` by each length in brackets from token `at` on, until it is past the limit.
static int64_t multiply(const Census *census, int64_t elements, int at)
{
    const FxTokens *tokens = census->tokens;
    for (; fx_tokens_is(tokens, at, "[") && elements <= FX_MAX_ELEMENTS;
         at = tokens->items[at].partner + 1) {
        int32_t length = evaluate(census, at + 1, tokens->items[at].partner);
        elements *= MAX(length, 1);
    }
    return elements;
}

static int struct_elements(const Census *census, const char *name)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(census->structs, name));
}

static int64_t count_elements(const Census *census, const FxDeclared *variable)
{
    const char *type = census->tokens->items[variable->type].text;
    int each = struct_elements(census, g_str_equal(type, "struct") ? census->last_struct : type);
    return multiply(census, multiply(census, MAX(each, 1), variable->type + 1), variable->name + 1);
}

bool fx_aggregates_check(const FxTokens *tokens, GError **error)
{
    g_autoptr(GHashTable) constants = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GHashTable) structs = g_hash_table_new(g_str_hash, g_str_equal);
    Census census = {
        .tokens = tokens, .constants = constants, .structs = structs, .last_struct = ""};
    int64_t total = 0;
    int passed = 0; // tokens
    for (guint i = 0; i < tokens->declared->len; i++) {
        const FxDeclared *declared = &g_array_index(tokens->declared, FxDeclared, i);
        for (; passed < declared->name; passed++) {
            if (fx_tokens_is(tokens, passed, "struct")) {
                census.last_struct = tokens->items[passed + 1].text;
                g_hash_table_remove(structs, census.last_struct);
            }
        }
        note_constant(&census, declared);
        int64_t elements = count_elements(&census, declared);
        total += elements;
        if (declared->kind == FX_DECLARED_MEMBER)
            elements += struct_elements(&census, census.last_struct);
        int line = tokens->items[declared->name].line;
        if (elements > FX_MAX_ELEMENTS)
            return fx_refuse(error, "0:%d: an array or struct is past the limit of %d elements",
                             line, FX_MAX_ELEMENTS);
        if (total > MAX_TOTAL_ELEMENTS)
            return fx_refuse(error, "0:%d: the variables are past the limit of %d elements in all",
                             line, MAX_TOTAL_ELEMENTS);
        if (declared->kind == FX_DECLARED_MEMBER)
            g_hash_table_insert(structs, (char *)census.last_struct,
                                GINT_TO_POINTER((int)elements));
    }
    return true;
}
