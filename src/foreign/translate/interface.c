#include "foreign/translate/interface.h"

#include "foreign/translate/reflection.h"

#include <string.h>

enum { PART_TYPE = 1, PART_NAME, PART_DIMENSIONS, PART_COUNT };

static const char declaration_pattern[] =
    "^(?:layout\\(.*?\\) )?(?:(?:flat|noperspective|centroid|sample|invariant|precise) )*"
    "(?:uniform|in|out) (\\w+) (\\w+)((?:\\[\\d+\\])*)(?: = .*)?;$";

// Only a sampler stays a uniform.
static bool redeclare(FxTranslation *translation, FxReflection *reflection, GStrv parts,
                      GError **error)
{
    GArray *variables = translation->variables;
    guint first = variables->len;
    if (!fx_reflection_add_variable(reflection, parts[PART_TYPE], parts[PART_NAME], error))
        return false;
    bool is_sampler =
        first < variables->len && g_array_index(variables, FxVariable, first).components == 0;
    g_string_append_printf(translation->glsl, "%s%s %s%s;\n", is_sampler ? "uniform " : "",
                           parts[PART_TYPE], parts[PART_NAME], parts[PART_DIMENSIONS]);
    return true;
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

bool fx_interface_extract(FxTranslation *translation, const FxDecompiled *decompiled,
                          GHashTable *own_names, GError **error)
{
    g_autoptr(GRegex) declaration = g_regex_new(declaration_pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(FxReflection) reflection = fx_reflection_create(translation, decompiled, own_names);
    g_auto(GStrv) lines = g_strsplit(decompiled->glsl, "\n", -1);
    const char *heading = "";
    for (GStrv line = lines; *line; line++) {
        if (**line == '#')
            continue;
        if (!g_ascii_isalpha(**line) && **line != '_') {
            copy_statement(translation, *line, heading);
            continue;
        }
        heading = *line;
        g_auto(GStrv) parts = g_regex_split(declaration, heading, 0);
        if (g_strv_length(parts) < PART_COUNT)
            g_string_append_printf(translation->glsl, "%s\n",
                                   g_str_equal(heading, "void main()") ? "void fxhost_shader()"
                                                                       : heading);
        else if (!redeclare(translation, reflection, parts, error))
            return false;
    }
    return true;
}
