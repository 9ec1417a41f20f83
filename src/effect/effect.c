#include "effect/effect.h"

#include "base/embedded.h"
#include "base/font.h"
#include "base/suggest.h"
#include "effect/declaration.h"
#include "glsl/compiler.h"

GStrv fx_effect_list(void)
{
    return fx_embedded_list("shaders/effects", ".glsl");
}

bool fx_effect_is_built_in(const char *name)
{
    return fx_embedded_find("shaders/effects", name, ".glsl") != NULL;
}

static void clear(gpointer data)
{
    FxEffect *effect = data;
    g_free(effect->name);
    g_free(effect->text);
    g_array_unref(effect->params);
    g_ptr_array_unref(effect->files);
    g_ptr_array_unref(effect->owned);
    fx_source_destroy(effect->source);
    if (effect->foreign)
        effect->destroy_foreign(effect->foreign);
}

FxEffect *fx_effect_ref(FxEffect *effect)
{
    return g_atomic_rc_box_acquire(effect);
}

void fx_effect_unref(FxEffect *effect)
{
    if (effect)
        g_atomic_rc_box_release_full(effect, clear);
}

static bool check_limits(const FxEffect *effect, GError **error)
{
    int offset;
    g_autofree char *body = fx_effect_glsl(effect, "", FX_MAX_POINTS, &offset);
    g_autofree char *glsl = g_strconcat("#version 330 core\n", body, "void main() {}\n", NULL);
    if (!fx_compiler_check_limits(glsl, error))
        return fx_blame(error, effect->name);
    return true;
}

static void add_font_params(FxEffect *effect)
{
    static const FxParam params[] = {
        {.name = "font",
         .type = FX_PARAM_TEXT,
         .fallback = FX_DEFAULT_FONT,
         .description = "The number's font: a family or a file"},
        {.name = "weight",
         .type = FX_PARAM_TEXT,
         .fallback = FX_DIGITS_WEIGHT,
         .description = "100 to 900, or a name from thin to black"},
    };
    for (const FxParam *param = params; param < params + G_N_ELEMENTS(params); param++)
        if (fx_param_find((FxParam *)effect->params->data, (int)effect->params->len, param->name) <
            0)
            g_array_append_vals(effect->params, param, 1);
}

// Leaves `effect` with no source if its text has no heading.
static bool read_as_effect_file(FxEffect *effect, GError **error)
{
    if (!g_regex_match_simple("^\\h*//! effect", effect->text, G_REGEX_MULTILINE | G_REGEX_RAW, 0))
        return true;
    effect->source = fx_source_create();
    if (!fx_source_append(effect->source, effect->name, effect->text, error) ||
        !fx_declarations_read(effect, error))
        return false;
    if (!effect->description) {
        g_clear_pointer(&effect->source, fx_source_destroy);
        return true;
    }
    effect->has_digits = g_hash_table_contains(effect->source->included, "<digits.glsl>");
    if (effect->has_digits)
        add_font_params(effect);
    fx_source_list_files(effect->source, effect->files);
    if (effect->built_in)
        return true;
    return check_limits(effect, error);
}

static FxEffect *load(const char *name, const char *text, bool built_in, GError **error)
{
    g_autoptr(FxEffect) effect = g_atomic_rc_box_new0(FxEffect);
    effect->name = g_strdup(name);
    effect->built_in = built_in;
    effect->text = g_strdup(text);
    effect->params = g_array_new(FALSE, FALSE, sizeof(FxParam));
    effect->files = g_ptr_array_new_with_free_func(g_free);
    effect->owned = g_ptr_array_new_with_free_func(g_free);
    if (!built_in)
        g_ptr_array_add(effect->files, g_strdup(name));
    if (!read_as_effect_file(effect, error))
        return NULL;
    return g_steal_pointer(&effect);
}

FxEffect *fx_effect_load_built_in(const char *name, GError **error)
{
    const char *text = g_str_equal(name, FX_LEADER_EFFECT)
                           ? fx_embedded_find("shaders/runtime", "leader", ".glsl")
                           : fx_embedded_find("shaders/effects", name, ".glsl");
    if (!text) {
        g_auto(GStrv) known = fx_effect_list();
        fx_refuse_unknown(error, "effect", name, (const char *const *)known,
                          "'fxrender list' shows them all");
        return NULL;
    }
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return load(lower, text, true, error);
}

FxEffect *fx_effect_load_text(const char *path, const char *text, GError **error)
{
    return load(path, text, false, error);
}

char *fx_effect_glsl(const FxEffect *effect, const char *supplied, int path_capacity, int *offset)
{
    GString *glsl = g_string_new(NULL);
    g_string_append_printf(glsl, "#define FX_OVERFLOWS %d\n#define FX_HAS_REACH %d\n",
                           effect->overflows, effect->has_reach);
    g_string_append_printf(glsl, "#define FX_HAS_DETAIL_REACH %d\n#define FX_HAS_PREPARE %d\n",
                           effect->has_detail_reach, effect->has_prepare);
    g_string_append_printf(glsl, "#define FX_PATH_CAPACITY %d\n", path_capacity);
    g_string_append(glsl, fx_embedded_find("shaders/runtime", "prelude", ".glsl"));
    g_string_append(glsl, supplied);
    if (effect->has_digits)
        g_string_append(glsl, fx_embedded_find("shaders/runtime", "numerals", ".glsl"));
    *offset = fx_source_count_lines(glsl->str);

    g_autofree char *body = fx_source_join(effect->source);
    g_string_append(glsl, body);
    g_string_append(glsl, fx_embedded_find("shaders/runtime", "layer", ".glsl"));
    return g_string_free(glsl, FALSE);
}
