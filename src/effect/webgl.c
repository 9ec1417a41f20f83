#include "effect/webgl.h"

static const struct {
    const char *webgl, *desktop;
} spellings[] = {
    {"varying", "in"},
    {"texture2D", "texture"},
    {"texture2DProj", "textureProj"},
    {"texture2DLod", "textureLod"},
    {"texture2DLodEXT", "textureLod"},
    {"texture2DGradEXT", "textureGrad"},
    {"textureCube", "texture"},
    {"textureCubeLodEXT", "textureLod"},
    {"gl_FragCoord", "fxhost_FragCoord"},
    {"gl_PointCoord", "fxhost_PointCoord"},
    {"gl_TexCoord", "fxhost_TexCoord"},
    {"gl_FragColor", "fxhost_FragColor"},
    {"pc_fragColor", "fxhost_FragColor"},
    {"gl_FragData", "fxhost_FragData"},
};

// Keywords and functions of desktop GLSL that are free names in WebGL 1 or 2.
static const char taken_names[] =
    "active buffer case centroid coherent common filter flat layout noperspective partition patch "
    "precise readonly resource restrict sample shared smooth subroutine uint uvec2 uvec3 uvec4 "
    "writeonly dmat2 dmat3 dmat4 image1D image2D image3D imageCube imageBuffer "
    "bitCount bitfieldExtract bitfieldInsert bitfieldReverse findLSB findMSB fma frexp ldexp "
    "imageLoad imageSize imageStore packSnorm4x8 packUnorm4x8 unpackSnorm4x8 unpackUnorm4x8 "
    "textureGather uaddCarry usubBorrow umulExtended imulExtended";

void fx_webgl_rename(FxTokens *tokens)
{
    g_autoptr(GHashTable) renamed = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) taken = g_strsplit(taken_names, " ", -1);
    g_autoptr(GPtrArray) moved = g_ptr_array_new();
    for (GStrv name = taken; *name; name++)
        g_ptr_array_add(moved, *name);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        if (!fx_tokens_mention(tokens, spellings[i].webgl) ||
            g_hash_table_contains(tokens->names, spellings[i].webgl))
            continue;
        g_hash_table_insert(renamed, (char *)spellings[i].webgl, (char *)spellings[i].desktop);
        g_hash_table_add(tokens->words, (char *)spellings[i].desktop);
        g_ptr_array_add(moved, (char *)spellings[i].desktop); // as in texture2D(texture, uv)
    }
    for (guint i = 0; i < moved->len; i++) {
        if (!g_hash_table_contains(tokens->names, moved->pdata[i]))
            continue;
        g_autofree char *name = g_strconcat("_", moved->pdata[i], NULL);
        g_hash_table_insert(renamed, moved->pdata[i], g_string_chunk_insert(tokens->strings, name));
    }
    for (int i = 0; i < tokens->count; i++) {
        const char *name = g_hash_table_lookup(renamed, tokens->items[i].text);
        if (name)
            tokens->items[i].text = name;
    }
}

// Each edit below copies from a twin of the same type, which is never written and so stays zero.
// That spares spelling out the zero of an array or a struct.

static void zero_local(FxTokens *tokens, const FxDeclared *local)
{
    bool may_be_in_loop = tokens->items[local->name].depth > 1;
    if (!may_be_in_loop ||
        !(fx_tokens_is(tokens, local->end, ",") || fx_tokens_is(tokens, local->end, ";")))
        return;
    g_autofree char *dimensions = fx_tokens_quote(tokens, local->name + 1, local->end);
    fx_tokens_insert(tokens, &tokens->items[local->name].before, "fxhost_zero%d %s,", local->name,
                     dimensions);
    fx_tokens_insert(tokens, &tokens->items[local->end].before, "= fxhost_zero%d", local->name);
}

static void zero_parameter(FxTokens *tokens, const FxDeclared *parameter)
{
    // A precision may stand between the two.
    bool is_out = fx_tokens_is(tokens, parameter->type - 1, "out") ||
                  fx_tokens_is(tokens, parameter->type - 2, "out");
    if (!is_out || fx_tokens_is(tokens, parameter->type - 2, "in"))
        return;
    g_autofree char *type = fx_tokens_quote(tokens, parameter->type, parameter->name);
    g_autofree char *dimensions = fx_tokens_quote(tokens, parameter->name + 1, parameter->end);
    fx_tokens_insert(tokens, &tokens->items[parameter->body].after,
                     "{ %s fxhost_zero %s; %s = fxhost_zero; }", type, dimensions,
                     tokens->items[parameter->name].text);
}

// The result's type is named in a function of its own, where no variable can hide a struct's name.
static void zero_result(FxTokens *tokens, const FxDeclared *function)
{
    if (fx_tokens_is(tokens, function->type, "void"))
        return;
    g_autofree char *type = fx_tokens_quote(tokens, function->type, function->name);
    fx_tokens_insert(tokens, &tokens->items[function->type].before,
                     "%s fxhost_zero%d() { %s fxhost_zero; return fxhost_zero; }", type,
                     function->name, type);
    fx_tokens_insert(tokens, &tokens->items[tokens->items[function->body].partner].before,
                     "return fxhost_zero%d();", function->name);
}

void fx_webgl_zero(FxTokens *tokens)
{
    for (guint i = 0; i < tokens->declared->len; i++) {
        const FxDeclared *declared = &g_array_index(tokens->declared, FxDeclared, i);
        if (declared->kind == FX_DECLARED_LOCAL)
            zero_local(tokens, declared);
        else if (declared->kind == FX_DECLARED_PARAMETER && declared->body)
            zero_parameter(tokens, declared);
        else if (declared->kind == FX_DECLARED_FUNCTION && declared->body)
            zero_result(tokens, declared);
    }
}
