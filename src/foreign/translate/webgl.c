#include "foreign/translate/webgl.h"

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
        // glslang takes every `.length` for the method of arrays.
        if (fx_tokens_is(tokens, i, "length") && !fx_tokens_is(tokens, i + 1, "("))
            tokens->items[i].text = "_length";
    }
}

// `name` is the index of iChN, which a dot follows.
static void expand_channel(FxTokens *tokens, int name, int channel)
{
    static const struct {
        const char *member, *before, *after; // the channel's number goes between the last two
        const char *needs;
    } members[] = {
        {"sampler", "iChannel", "", NULL},
        {"size", "iChannelResolution[", "]", "iChannelResolution"},
        {"time", "iChannelTime[", "]", "iChannelTime"},
        {"loaded", "int(iChannelResolution[", "].x > 0.0)", "iChannelResolution"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
        if (!fx_tokens_is(tokens, name + 2, members[i].member))
            continue;
        g_autofree char *text =
            g_strdup_printf("%s%d%s", members[i].before, channel, members[i].after);
        char *kept = g_string_chunk_insert_const(tokens->strings, text);
        tokens->items[name].text = kept;
        tokens->items[name + 1].text = tokens->items[name + 2].text = "";
        g_hash_table_add(tokens->words, members[i].needs ? (char *)members[i].needs : kept);
    }
}

void fx_webgl_expand_channels(FxTokens *tokens)
{
    static const char *const names[] = {"iCh0", "iCh1", "iCh2", "iCh3"};
    for (int channel = 0; channel < (int)G_N_ELEMENTS(names); channel++) {
        if (!fx_tokens_mention(tokens, names[channel]) ||
            g_hash_table_contains(tokens->names, names[channel]))
            continue;
        for (int i = 0; i < tokens->count; i++)
            if (fx_tokens_is(tokens, i, names[channel]) && fx_tokens_is(tokens, i + 1, "."))
                expand_channel(tokens, i, channel);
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
    bool unclosed = tokens->items[function->body].partner == function->body;
    if (unclosed || fx_tokens_is(tokens, function->type, "void"))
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

// The two semicolons in the heading of the `for` at `keyword`. False if it has no step.
static bool find_clauses(const FxTokens *tokens, int keyword, int semicolons[2])
{
    int found = 0, end = tokens->items[keyword + 1].partner;
    for (int i = keyword + 2; i < end && found < 2; i = tokens->items[i].partner + 1)
        if (fx_tokens_is(tokens, i, ";"))
            semicolons[found++] = i;
    return found == 2 && semicolons[1] + 1 < end;
}

// for (A; B; C) becomes
// if (bool(begun = false)) ; else for (A; (begun ? (C, true) : (begun = true)) && (B); )
// The `if` sets the flag with no need to know where the loop ends.
char *fx_webgl_fold_steps(FxTokens *tokens)
{
    GString *flags = g_string_new(NULL);
    for (int i = 0; i + 1 < tokens->count; i++) {
        int semicolons[2];
        if (!fx_tokens_is(tokens, i, "for") || !find_clauses(tokens, i, semicolons))
            continue;
        int end = tokens->items[i + 1].partner;
        g_autofree char *step = fx_tokens_quote(tokens, semicolons[1] + 1, end);
        for (int at = semicolons[1] + 1; at < end; at++)
            tokens->items[at].text = "";
        g_string_append_printf(flags, "bool fxhost_begun%d;", i);
        fx_tokens_insert(tokens, &tokens->items[i].before,
                         "if (bool(fxhost_begun%d = false)); else", i);
        fx_tokens_insert(tokens, &tokens->items[semicolons[0]].after,
                         "(fxhost_begun%d ? (%s, true) : (fxhost_begun%d = true)) && (%s", i, step,
                         i, semicolons[0] + 1 == semicolons[1] ? "true" : "");
        fx_tokens_insert(tokens, &tokens->items[semicolons[1]].before, ")");
    }
    return g_string_free(flags, FALSE);
}

void fx_webgl_relax_constants(FxTokens *tokens)
{
    for (int i = 0; i < tokens->count; i++)
        if (tokens->items[i].depth == 0 && fx_tokens_is(tokens, i, "const") &&
            !fx_tokens_is(tokens, i + 1, "int") && !fx_tokens_is(tokens, i + 1, "uint"))
            tokens->items[i].text = "";
}
