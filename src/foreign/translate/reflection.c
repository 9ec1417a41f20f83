#include "foreign/translate/reflection.h"

#include <math.h>

enum { MAX_VARIABLES = 2048 };

// Places in SPIR-V: of its header, of an OpLoad or an OpAccessChain, and of an OpVariable.
enum { ID_BOUND = 3, HEADER_WORDS = 5 };
enum { READ_POINTER = 3 };
enum { VARIABLE_TYPE = 1, VARIABLE_ID, VARIABLE_STORAGE, VARIABLE_INITIALIZER };

struct FxReflection {
    FxTranslation *translation;
    spvc_compiler compiler;
    GHashTable *own_names;
    GHashTable *instructions; // the OpVariable of each name
};

// A variable, or an element or a member of one.
typedef struct {
    FxStorage storage;
    const char *target, *name; // as in FxVariable
    const char *declared_type; // NULL within a struct
    spvc_type type;
    unsigned dimensions;   // of the type's, those that are still to be indexed
    spvc_constant initial; // or NULL
} Part;

static void index_variable(FxReflection *reflection, const SpvId *op)
{
    const char *name = spvc_compiler_get_name(reflection->compiler, op[VARIABLE_ID]);
    g_hash_table_insert(reflection->instructions,
                        *name ? g_strdup(name) : g_strdup_printf("_%u", op[VARIABLE_ID]),
                        (gpointer)op);
}

// Debian 12's SPIRV-Cross lists neither plain uniforms nor initializers, so the variables are found
// in the SPIR-V itself.
FxReflection *fx_reflection_create(FxTranslation *translation, const FxDecompiled *decompiled,
                                   GHashTable *own_names)
{
    FxReflection *reflection = g_new(FxReflection, 1);
    *reflection = (FxReflection){.translation = translation,
                                 .compiler = decompiled->compiler,
                                 .own_names = own_names,
                                 .instructions =
                                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    const SpvId *words = (SpvId *)decompiled->words->data, *end = words + decompiled->words->len;
    g_autofree const SpvId **unread = g_new0(const SpvId *, words[ID_BOUND]);
    for (const SpvId *op = words + HEADER_WORDS; op < end; op += *op >> SpvWordCountShift) {
        SpvOp code = *op & SpvOpCodeMask;
        if (code == SpvOpVariable && op[VARIABLE_STORAGE] <= SpvStorageClassOutput) {
            index_variable(reflection, op);
            unread[op[VARIABLE_ID]] = op;
        }
        // An unused variable is not declared, so its name may have been given to one that is read.
        if ((code == SpvOpLoad || code == SpvOpAccessChain) && unread[op[READ_POINTER]])
            index_variable(reflection, g_steal_pointer(&unread[op[READ_POINTER]]));
    }
    return reflection;
}

void fx_reflection_destroy(FxReflection *reflection)
{
    if (!reflection)
        return;
    g_hash_table_unref(reflection->instructions);
    g_free(reflection);
}

// Renaming adds an underscore, and the instance of a nameless block is called _12 or the like.
static const char *own_name(const FxReflection *reflection, const char *name)
{
    if (*name != '_' || g_hash_table_contains(reflection->own_names, name))
        return name;
    return g_ascii_isdigit(name[1]) ? "" : name + 1;
}

// Returns the name of a scalar, vector or matrix, or NULL for any other type.
static char *name_numeric_type(spvc_type type)
{
    static const struct {
        spvc_basetype base;
        const char *scalar, *vector;
    } names[] = {{.base = SPVC_BASETYPE_FP32, .scalar = "float", .vector = "vec"},
                 {.base = SPVC_BASETYPE_INT32, .scalar = "int", .vector = "ivec"},
                 {.base = SPVC_BASETYPE_UINT32, .scalar = "uint", .vector = "uvec"},
                 {.base = SPVC_BASETYPE_BOOLEAN, .scalar = "bool", .vector = "bvec"}};
    unsigned rows = spvc_type_get_vector_size(type), columns = spvc_type_get_columns(type);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (names[i].base != spvc_type_get_basetype(type))
            continue;
        if (columns > 1 && columns == rows)
            return g_strdup_printf("mat%u", columns);
        if (columns > 1)
            return g_strdup_printf("mat%ux%u", columns, rows);
        return rows > 1 ? g_strdup_printf("%s%u", names[i].vector, rows)
                        : g_strdup(names[i].scalar);
    }
    return NULL;
}

static double initial_component(const Part *part, int index)
{
    if (!part->initial)
        return 0;
    unsigned rows = spvc_type_get_vector_size(part->type);
    unsigned column = index / rows, row = index % rows;
    if (spvc_type_get_basetype(part->type) == SPVC_BASETYPE_INT32)
        return spvc_constant_get_scalar_i32(part->initial, column, row);
    if (spvc_type_get_basetype(part->type) != SPVC_BASETYPE_FP32)
        return spvc_constant_get_scalar_u32(part->initial, column, row);
    float number = spvc_constant_get_scalar_fp32(part->initial, column, row);
    return isnan(number) ? 0 : CLAMP(number, -G_MAXFLOAT, G_MAXFLOAT);
}

static char *spell_initial(const Part *part, int components)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < components; i++) {
        double number = initial_component(part, i);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, "%.7g", number);
        if (number == floor(number) || (float)g_ascii_strtod(digits, NULL) != (float)number)
            g_ascii_formatd(digits, sizeof digits, "%.10g", number);
        g_string_append_printf(text, "%s%s", i ? "," : "", digits);
    }
    return g_string_free(text, FALSE);
}

static bool is_sampler(spvc_type type)
{
    return spvc_type_get_basetype(type) == SPVC_BASETYPE_SAMPLED_IMAGE;
}

static bool refuse_part(const Part *part, GError **error)
{
    const char *type = part->declared_type;
    if (!type)
        type = is_sampler(part->type) ? "sampler" : "member";
    return fx_refuse(error, "the %s %s cannot be supplied; declare a plain uniform for it", type,
                     part->target);
}

static bool add_leaf(FxTranslation *translation, const Part *part, GError **error)
{
    if (translation->variables->len == MAX_VARIABLES)
        return fx_refuse(error, "past the limit of %d uniform values", MAX_VARIABLES);
    g_autofree char *numeric = name_numeric_type(part->type);
    if (!numeric && !(is_sampler(part->type) && part->declared_type))
        return refuse_part(part, error);
    int components = 0;
    if (numeric)
        components =
            (int)(spvc_type_get_vector_size(part->type) * spvc_type_get_columns(part->type));
    g_autofree char *initial = spell_initial(part, components);
    GStringChunk *strings = translation->strings;
    FxVariable variable = {
        .storage = part->storage,
        .target = g_string_chunk_insert(strings, part->target),
        .name = g_string_chunk_insert(strings, part->name),
        .type = g_string_chunk_insert(strings, numeric ? numeric : part->declared_type),
        .components = components,
        .initial = g_string_chunk_insert(strings, initial)};
    g_array_append_val(translation->variables, variable);
    return true;
}

// The initial value of an element or a member of `whole`, or NULL.
static spvc_constant initial_within(const FxReflection *reflection, const Part *whole,
                                    unsigned index)
{
    const spvc_constant_id *ids = NULL;
    size_t count = 0;
    if (whole->initial)
        spvc_constant_get_subconstants(whole->initial, &ids, &count);
    return index < count ? spvc_compiler_get_constant_handle(reflection->compiler, ids[index])
                         : NULL;
}

static bool add_part(FxReflection *reflection, const Part *part, GError **error);

// SPIRV-Cross lists an array's outermost dimension last.
static bool add_elements(FxReflection *reflection, const Part *array, GError **error)
{
    Part element = *array;
    element.dimensions--;
    if (!spvc_type_array_dimension_is_literal(array->type, element.dimensions))
        return refuse_part(array, error);
    for (unsigned i = 0; i < spvc_type_get_array_dimension(array->type, element.dimensions); i++) {
        g_autofree char *target = g_strdup_printf("%s[%u]", array->target, i);
        g_autofree char *name = g_strdup_printf("%s_%u", array->name, i);
        element.target = target;
        element.name = name;
        element.initial = initial_within(reflection, array, i);
        if (!add_part(reflection, &element, error))
            return false;
    }
    return true;
}

static bool add_members(FxReflection *reflection, const Part *whole, GError **error)
{
    spvc_compiler compiler = reflection->compiler;
    for (unsigned i = 0; i < spvc_type_get_num_member_types(whole->type); i++) {
        const char *known =
            spvc_compiler_get_member_name(compiler, spvc_type_get_base_type_id(whole->type), i);
        g_autofree char *field = *known ? g_strdup(known) : g_strdup_printf("_m%u", i);
        g_autofree char *target = g_strconcat(whole->target, ".", field, NULL);
        g_autofree char *name =
            g_strconcat(whole->name, *whole->name ? "_" : "", own_name(reflection, field), NULL);
        spvc_type type =
            spvc_compiler_get_type_handle(compiler, spvc_type_get_member_type(whole->type, i));
        Part member = {.storage = whole->storage,
                       .target = target,
                       .name = name,
                       .type = type,
                       .dimensions = spvc_type_get_num_array_dimensions(type),
                       .initial = initial_within(reflection, whole, i)};
        if (!add_part(reflection, &member, error))
            return false;
    }
    return true;
}

static bool add_part(FxReflection *reflection, const Part *part, GError **error)
{
    if (part->dimensions > 0)
        return add_elements(reflection, part, error);
    if (spvc_type_get_basetype(part->type) == SPVC_BASETYPE_STRUCT)
        return add_members(reflection, part, error);
    return add_leaf(reflection->translation, part, error);
}

bool fx_reflection_add_variable(FxReflection *reflection, const char *type, const char *name,
                                GError **error)
{
    static const FxStorage storages[] = {[SpvStorageClassUniformConstant] = FX_STORAGE_UNIFORM,
                                         [SpvStorageClassInput] = FX_STORAGE_VARYING,
                                         [SpvStorageClassUniform] = FX_STORAGE_UNIFORM,
                                         [SpvStorageClassOutput] = FX_STORAGE_OUTPUT};
    Part whole = {.target = name, .name = own_name(reflection, name), .declared_type = type};
    const SpvId *op = g_hash_table_lookup(reflection->instructions, name);
    if (!op)
        return refuse_part(&whole, error);
    whole.storage = storages[op[VARIABLE_STORAGE]];
    whole.type = spvc_compiler_get_type_handle(reflection->compiler, op[VARIABLE_TYPE]);
    whole.dimensions = spvc_type_get_num_array_dimensions(whole.type);
    if (*op >> SpvWordCountShift > VARIABLE_INITIALIZER)
        whole.initial =
            spvc_compiler_get_constant_handle(reflection->compiler, op[VARIABLE_INITIALIZER]);
    return add_part(reflection, &whole, error);
}
