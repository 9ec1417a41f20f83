#include "glsl/arithmetic.h"

#include "glsl/tokens.h"

typedef struct {
    const GArray *lexemes;
    guint next;
    bool too_deep;
} Parser;

// A binary operator. Those of two signs have a letter as their code.
typedef struct {
    const char *text;
    int precedence;
    char code;
} Operator;

static const Operator operators[] = {
    {"||", 1, 'o'}, {"&&", 2, 'a'}, {"|", 3, '|'}, {"^", 4, '^'},  {"&", 5, '&'},  {"==", 6, '='},
    {"!=", 6, 'n'}, {"<", 7, '<'},  {">", 7, '>'}, {"<=", 7, 'l'}, {">=", 7, 'g'}, {"<<", 8, 'L'},
    {">>", 8, 'R'}, {"+", 9, '+'},  {"-", 9, '-'}, {"*", 10, '*'}, {"/", 10, '/'}, {"%", 10, '%'},
};

// The operands have 32 bits, so nothing here overflows.
static int64_t apply(char code, int64_t a, int64_t b)
{
    // clang-format off
    switch (code) {
    case 'o': return a || b;
    case 'a': return a && b;
    case '|': return a | b;
    case '^': return a ^ b;
    case '&': return a & b;
    case '=': return a == b;
    case 'n': return a != b;
    case '<': return a < b;
    case '>': return a > b;
    case 'l': return a <= b;
    case 'g': return a >= b;
    case 'L': return a * (INT64_C(1) << (b & 31));
    case 'R': return a >> (b & 31);
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return b == 0 ? 0 : a / b;
    default:  return b == 0 ? 0 : a % b;
    }
    // clang-format on
}

static const char *peek(const Parser *parser)
{
    if (parser->next >= parser->lexemes->len)
        return "";
    return g_array_index(parser->lexemes, FxLexeme, parser->next).text;
}

static const Operator *peek_operator(const Parser *parser)
{
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++)
        if (g_str_equal(peek(parser), operators[i].text))
            return &operators[i];
    return NULL;
}

static int32_t read_expression(Parser *parser, int least_precedence, int depth);

static int32_t read_operand(Parser *parser, int depth)
{
    const char *text = peek(parser);
    parser->next++;
    parser->too_deep |= depth > FX_MAX_NESTING;
    if (parser->too_deep)
        return 0;
    switch (*text) {
    case '(': {
        int32_t value = read_expression(parser, 1, depth + 1);
        parser->next++;
        return value;
    }
    case '!':
        return !read_operand(parser, depth + 1);
    case '~':
        return ~read_operand(parser, depth + 1);
    case '+':
        return read_operand(parser, depth + 1);
    case '-':
        return (int32_t)apply('-', 0, read_operand(parser, depth + 1));
    default:
        return (int32_t)g_ascii_strtoull(text, NULL, 0);
    }
}

static int32_t read_expression(Parser *parser, int least_precedence, int depth)
{
    int32_t value = read_operand(parser, depth);
    const Operator *found;
    while ((found = peek_operator(parser)) && found->precedence >= least_precedence) {
        parser->next++;
        int32_t right = read_expression(parser, found->precedence + 1, depth);
        value = (int32_t)apply(found->code, value, right);
    }
    return value;
}

bool fx_arithmetic_evaluate(const GArray *lexemes, int32_t *value)
{
    Parser parser = {.lexemes = lexemes};
    *value = read_expression(&parser, 1, 0);
    return !parser.too_deep;
}
