#include "glsl/spirv_limits.h"

#include "glsl/aggregates.h"

enum { MAX_INLINED_INSTRUCTIONS = 1000000 };

// From the SPIR-V specification.
enum { ID_BOUND = 3, HEADER_WORDS = 5 };
enum {
    OP_TYPE_ARRAY = 28,
    OP_TYPE_STRUCT = 30,
    OP_CONSTANT = 43,
    OP_FUNCTION = 54,
    OP_FUNCTION_END = 56,
    OP_FUNCTION_CALL = 57,
};

typedef struct {
    const uint32_t *start; // its OpFunction
    int size, height;      // with its calls copied in: instructions, and calls within calls
} Function;

static uint32_t opcode(const uint32_t *instruction)
{
    return *instruction & 0xffff;
}

static uint32_t word_count(const uint32_t *instruction)
{
    return *instruction >> 16;
}

// Catches the lengths that only a compiler can work out, such as int(1e9).
static bool check_types(const uint32_t *words, size_t count, GError **error)
{
    // The value of each constant, and the number of elements in each array or struct type.
    g_autofree guint64 *sizes = g_new0(guint64, words[ID_BOUND]);
    for (const uint32_t *op = words + HEADER_WORDS; op < words + count; op += word_count(op)) {
        if (opcode(op) == OP_CONSTANT)
            sizes[op[2]] = op[3];
        if (opcode(op) == OP_TYPE_ARRAY)
            sizes[op[1]] = MAX(sizes[op[2]], 1) * sizes[op[3]];
        for (uint32_t i = 2; opcode(op) == OP_TYPE_STRUCT && i < word_count(op); i++)
            sizes[op[1]] += MAX(sizes[op[i]], 1);
        bool aggregate = opcode(op) == OP_TYPE_ARRAY || opcode(op) == OP_TYPE_STRUCT;
        if (aggregate && sizes[op[1]] > FX_MAX_ELEMENTS)
            return fx_refuse(error, "an array or struct is past the limit of %d elements",
                             FX_MAX_ELEMENTS);
    }
    return true;
}

// `functions` are indexed by their ids. GLSL has no recursion.
static bool measure(Function *functions, uint32_t id, int depth, GError **error)
{
    Function *function = &functions[id];
    if (depth + function->height > FX_MAX_NESTING)
        return fx_refuse(error, "calls nest past the limit of %d levels", FX_MAX_NESTING);
    if (function->size > 0 || !function->start)
        return true;
    for (const uint32_t *op = function->start; opcode(op) != OP_FUNCTION_END;
         op += word_count(op)) {
        function->size++;
        if (opcode(op) == OP_FUNCTION_CALL) {
            if (!measure(functions, op[3], depth + 1, error))
                return false;
            function->size += functions[op[3]].size;
            function->height = MAX(function->height, functions[op[3]].height + 1);
        }
        if (function->size > MAX_INLINED_INSTRUCTIONS)
            return fx_refuse(error,
                             "with a copy of each function wherever it is called, the shader is "
                             "past the limit of %d instructions; make repeated calls from a loop",
                             MAX_INLINED_INSTRUCTIONS);
    }
    return true;
}

static bool check_calls(const uint32_t *words, size_t count, GError **error)
{
    g_autofree Function *functions = g_new0(Function, words[ID_BOUND]);
    for (const uint32_t *op = words + HEADER_WORDS; op < words + count; op += word_count(op))
        if (opcode(op) == OP_FUNCTION)
            functions[op[2]].start = op;
    for (uint32_t id = 0; id < words[ID_BOUND]; id++)
        if (!measure(functions, id, 0, error))
            return false;
    return true;
}

bool fx_spirv_check_limits(const uint32_t *words, size_t count, GError **error)
{
    return check_types(words, count, error) && check_calls(words, count, error);
}
