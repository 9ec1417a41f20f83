#include "effect/interface.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_VARIABLES = 2048 };

typedef struct {
    FxTranslation *translation;
    GHashTable *own_names;
    GRegex *declaration; // of a variable or of a member
    GHashTable *structs; // a struct's name gives the line of its first member
    FxStorage storage;   // of the declaration that is being read
    GArray *initial;     // doubles: its value, of which `taken` are used up
    guint taken;
} Reader;

enum { PART_STORAGE = 1, PART_TYPE, PART_NAME, PART_DIMENSIONS, PART_VALUE, PART_COUNT };

static const char declaration_pattern[] =
    "^(?:layout\\(.*?\\) )?(?:(?:flat|noperspective|centroid|sample|invariant|precise) )*"
    "(uniform|in|out|   ) (\\w+) (\\w+)((?:\\[\\d+\\])*)((?: = .*)?);$";

// Indexed by the constants above, or NULL if the line declares nothing.
static GStrv split_declaration(const Reader *reader, const char *line)
{
    g_auto(GStrv) parts = g_regex_split(reader->declaration, line, 0);
    return g_strv_length(parts) >= PART_COUNT ? g_steal_pointer(&parts) : NULL;
}

// 0 for what is not made of numbers.
static int count_components(const char *type)
{
    static const char *const scalars[] = {"float", "int", "uint", "bool", NULL};
    const char *stem = type + (strchr("biu", *type) != NULL);
    if (g_str_has_prefix(stem, "vec"))
        return stem[3] - '0';
    if (g_str_has_prefix(stem, "mat"))
        return (stem[3] - '0') * (stem[stem[4] == 'x' ? 5 : 3] - '0');
    return g_strv_contains(scalars, type);
}

// The numbers of a constant such as `S[](S(vec2(1.0), true))`, in order.
static void read_constant(const char *text, GArray *numbers)
{
    int width = 1; // of the vector that was just opened, which a lone number fills
    while (*text) {
        size_t word = strcspn(text, " =,()[]");
        g_autofree char *token = g_strndup(text, word);
        text += MAX(word, 1);
        if (word == 0 || *text == '[' || *text == ']')
            continue;
        if (*text == '(') {
            width = CLAMP(count_components(token), 1, 4);
            continue;
        }
        double number = g_str_equal(token, "true") ? 1 : g_ascii_strtod(token, NULL);
        for (int i = 0; i < (*text == ')' ? width : 1); i++)
            g_array_append_val(numbers, number);
        width = 1;
    }
}

static const char *take_initial(Reader *reader, int components)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < components; i++, reader->taken++) {
        double number = reader->taken < reader->initial->len
                            ? g_array_index(reader->initial, double, reader->taken)
                            : 0;
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, "%.7g", number);
        if (number == floor(number) || (float)g_ascii_strtod(digits, NULL) != (float)number)
            g_ascii_formatd(digits, sizeof digits, "%.10g", number);
        g_string_append_printf(text, "%s%s", i ? "," : "", digits);
    }
    return g_string_chunk_insert(reader->translation->strings, text->str);
}

// Renaming adds an underscore, and the instance of a nameless block is called _12 or the like.
static const char *own_name(const Reader *reader, const char *name)
{
    if (*name != '_' || g_hash_table_contains(reader->own_names, name))
        return name;
    return g_ascii_isdigit(name[1]) ? "" : name + 1;
}

static bool add(Reader *reader, const char *target, const char *name, const char *type,
                const char *dimensions, GError **error);

static bool add_elements(Reader *reader, const char *target, const char *name, const char *type,
                         const char *dimensions, GError **error)
{
    char *bracket;
    long length = strtol(dimensions + 1, &bracket, 10);
    for (long i = 0; i < length; i++) {
        g_autofree char *element = g_strdup_printf("%s[%ld]", target, i);
        g_autofree char *element_name = g_strdup_printf("%s_%ld", name, i);
        if (!add(reader, element, element_name, type, bracket + 1, error))
            return false;
    }
    return true;
}

static bool add_members(Reader *reader, const char *target, const char *name, char **line,
                        GError **error)
{
    for (; *line; line++) {
        g_auto(GStrv) parts = split_declaration(reader, *line);
        if (!parts)
            break;
        g_autofree char *member = g_strconcat(target, ".", parts[PART_NAME], NULL);
        g_autofree char *member_name =
            g_strconcat(name, *name ? "_" : "", own_name(reader, parts[PART_NAME]), NULL);
        if (!add(reader, member, member_name, parts[PART_TYPE], parts[PART_DIMENSIONS], error))
            return false;
    }
    return true;
}

static bool add(Reader *reader, const char *target, const char *name, const char *type,
                const char *dimensions, GError **error)
{
    if (*dimensions)
        return add_elements(reader, target, name, type, dimensions, error);
    char **members = g_hash_table_lookup(reader->structs, type);
    if (members)
        return add_members(reader, target, name, members, error);

    FxTranslation *translation = reader->translation;
    int components = count_components(type);
    if (translation->variables->len == MAX_VARIABLES)
        return fx_refuse(error, "past the limit of %d uniform values", MAX_VARIABLES);
    if (components == 0 && (!strstr(type, "sampler") || strchr(target, '.')))
        return fx_refuse(error, "the %s %s cannot be supplied; declare a plain uniform for it",
                         type, target);
    FxVariable variable = {reader->storage,
                           g_string_chunk_insert(translation->strings, target),
                           g_string_chunk_insert(translation->strings, name),
                           g_string_chunk_insert(translation->strings, type),
                           components,
                           take_initial(reader, components)};
    g_array_append_val(translation->variables, variable);
    return true;
}

static bool read_variable(Reader *reader, GStrv parts, GError **error)
{
    reader->storage = g_str_equal(parts[PART_STORAGE], "uniform") ? FX_STORAGE_UNIFORM
                      : g_str_equal(parts[PART_STORAGE], "in")    ? FX_STORAGE_VARYING
                                                                  : FX_STORAGE_OUTPUT;
    reader->taken = 0;
    read_constant(parts[PART_VALUE], g_array_set_size(reader->initial, 0));
    const char *type = parts[PART_TYPE];
    bool opaque = !g_hash_table_contains(reader->structs, type) && count_components(type) == 0;
    g_string_append_printf(reader->translation->glsl, "%s%s %s%s;\n", opaque ? "uniform " : "",
                           type, parts[PART_NAME], parts[PART_DIMENSIONS]);
    return add(reader, parts[PART_NAME], own_name(reader, parts[PART_NAME]), type,
               parts[PART_DIMENSIONS], error);
}

// An operand has no space outside its brackets.
static size_t operand_length(const char *text)
{
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(" ,;)]", text[length])); length++)
        depth += (strchr("([", text[length]) != NULL) - (strchr(")]", text[length]) != NULL);
    return length;
}

// Copies `length` bytes, passing each divisor through fxhost_divisor(). The steps of a `for` can
// hold several assignments, so one such as `a /= b + c` ends at a comma or a bracket too.
static void copy_guarding_divisors(GString *glsl, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        bool assigns = strncmp(text, " /= ", 4) == 0;
        if (!assigns && strncmp(text, " / ", 3) != 0) {
            g_string_append_c(glsl, *text++);
            continue;
        }
        text += assigns ? 4 : 3;
        size_t divisor = operand_length(text);
        while (assigns && text[divisor] == ' ')
            divisor += 1 + operand_length(text + divisor + 1);
        g_string_append(glsl, assigns ? " /= fxhost_divisor(" : " / fxhost_divisor(");
        copy_guarding_divisors(glsl, text, divisor);
        g_string_append_c(glsl, ')');
        text += divisor;
    }
}

// `heading` is the first line of the function that the statement is in.
static void copy_statement(FxTranslation *translation, const char *line, const char *heading)
{
    const char *statement = line + strspn(line, " ");
    translation->loops |= g_str_has_prefix(statement, "for (") ||
                          g_str_has_prefix(statement, "while (") || g_str_equal(statement, "do");
    if (!g_str_equal(statement, "discard;")) {
        copy_guarding_divisors(translation->glsl, line, strlen(line));
        g_string_append_c(translation->glsl, '\n');
        return;
    }
    translation->discards = true;
    if (g_str_has_prefix(heading, "void "))
        g_string_append(translation->glsl, "{ fxhost_discard(); return; }\n");
    else
        g_string_append_printf(translation->glsl,
                               "{ fxhost_discard(); %.*s fxhost_any; return fxhost_any; }\n",
                               (int)strcspn(heading, " "), heading);
}

bool fx_interface_extract(FxTranslation *translation, const char *normal, GHashTable *own_names,
                          GError **error)
{
    g_autoptr(GRegex) declaration = g_regex_new(declaration_pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) structs = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) initial = g_array_new(FALSE, FALSE, sizeof(double));
    Reader reader = {translation, own_names, declaration, structs, .initial = initial};

    g_auto(GStrv) lines = g_strsplit(normal, "\n", -1);
    const char *heading = "";
    for (GStrv line = lines; *line; line++) {
        if (**line == '#')
            continue;
        if (!g_ascii_isalpha(**line) && **line != '_') {
            copy_statement(translation, *line, heading);
            continue;
        }
        heading = *line;
        if (g_str_has_prefix(heading, "struct ") && line[1])
            g_hash_table_insert(structs, *line + strlen("struct "), line + 2);
        g_auto(GStrv) parts = split_declaration(&reader, heading);
        if (!parts)
            g_string_append_printf(translation->glsl, "%s\n",
                                   g_str_equal(heading, "void main()") ? "void fxhost_shader()"
                                                                       : heading);
        else if (!read_variable(&reader, parts, error))
            return false;
    }
    return true;
}
