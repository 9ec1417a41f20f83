#include "render/effect_program.h"

#include "gl/program.h"

#include <string.h>

// Each uniform that a shader reads costs llvmpipe about a quarter of a nanosecond a pixel, and a
// switch that is off costs all its code. Past this many pixels in a pass, compiling a program with
// the values as constants is cheaper than reusing a general one.
static const double pixels_worth_baking = 5e6;

static const FxUniform *uniform_at(const FxEffectUse *use, guint index)
{
    return &g_array_index(use->uniforms, FxUniform, index);
}

static bool same_value(const FxUniform *a, const FxUniform *b)
{
    for (int i = 0; i < a->components; i++)
        if ((float)a->values[i] != (float)b->values[i] && a->type == FX_UNIFORM_FLOAT)
            return false;
    return a->type == FX_UNIFORM_FLOAT || a->values[0] == b->values[0];
}

static bool is_constant(const FxEffectUse *use, const FxUniform *uniform)
{
    const FxJob *job = use->studio->job;
    if (use->moves_corner && g_str_equal(uniform->name, "fx_corner"))
        return false;
    if (uniform->param < 0 || use->layer->params[uniform->param].type == FX_PARAM_POINT)
        return fx_time_change(job, use->index) != FX_CHANGING;
    return !fx_time_argument_changes(job, use->index, uniform->param);
}

// These have few values and switch off much code, so they are worth compiling in for any pass.
static bool picks_code(const FxUniform *uniform)
{
    if (g_str_equal(uniform->name, "glow"))
        return uniform->components == 1 && (uniform->values[0] == 0 || uniform->values[0] == 1);
    return g_str_equal(uniform->name, "fx_word_boxes") ||
           g_str_equal(uniform->name, "fx_opening_count");
}

// Returns the GLSL with those shared values as constants for which that pays, or NULL for none.
static char *bake(const FxEffectUse *use, const char *glsl)
{
    const FxStudio *studio = use->studio;
    g_autofree bool *shared = g_new(bool, use->uniforms->len);
    memset(shared, true, use->uniforms->len);
    double pixels = 0;
    for (guint i = 0; i < studio->effects->len; i++) {
        const FxEffectUse *other = studio->effects->pdata[i];
        if (other->layer->effect != use->layer->effect)
            continue;
        if (other->uniforms->len != use->uniforms->len) { // its paths are longer, or will be
            if (fx_time_change(studio->job, other->index) == FX_CHANGING)
                return NULL;
            continue;
        }
        bool roams = fx_time_change(studio->job, other->index) == FX_CHANGING;
        int area = roams ? studio->pass->size.width * studio->pass->size.height / 4 : other->area;
        pixels += (double)area * studio->pass->frames;
        for (guint u = 0; u < use->uniforms->len; u++)
            shared[u] &= is_constant(other, uniform_at(other, u)) &&
                         same_value(uniform_at(use, u), uniform_at(other, u));
    }
    bool pays = studio->is_loop && pixels > pixels_worth_baking;
    for (guint u = 0; u < use->uniforms->len; u++)
        shared[u] &= pays || picks_code(uniform_at(use, u));
    return fx_uniforms_bake(glsl, use->uniforms, shared);
}

static char *assemble(const FxEffectUse *use, const char *main, bool kept, int *offset)
{
    g_autofree char *body = fx_layer_glsl(use->layer, offset);
    return g_strdup_printf("%s#define FX_KEPT %d\n#define FX_GUARDED %d\n%s%s", body, kept,
                           use->guarded, use->guarded ? fx_program_text("guard") : "",
                           fx_program_text(main));
}

static GLuint compile(const FxEffectUse *use, const char *glsl, int offset, GError **error)
{
    const FxEffect *effect = use->layer->effect;
    g_autoptr(GError) log = NULL;
    GLuint name = fx_program_get(use->studio->context, glsl, &log);
    if (!name) {
        g_autofree char *explained = fx_source_explain(effect->source, log->message, offset + 1);
        fx_refuse(error, "'%s' does not compile:\n%s", effect->name, explained);
    }
    return name;
}

static bool adopt(FxEffectProgram *program, const FxEffectUse *use, GLuint name)
{
    if (!name || name == program->name)
        return name != 0;
    fx_effect_program_clear(program);
    *program = (FxEffectProgram){.name = name,
                                 .locations = g_new(GLint, use->uniforms->len),
                                 .jitter = glGetUniformLocation(name, "fx_jitter"),
                                 .corner = glGetUniformLocation(name, "fx_corner"),
                                 .question = glGetUniformLocation(name, "fx_question")};
    for (guint i = 0; i < use->uniforms->len; i++)
        program->locations[i] = glGetUniformLocation(name, uniform_at(use, i)->name);
    return true;
}

bool fx_effect_program_for_survey(FxEffectProgram *program, const FxEffectUse *use, GError **error)
{
    int offset;
    g_autofree char *glsl = assemble(use, "survey", false, &offset);
    return adopt(program, use, compile(use, glsl, offset, error));
}

bool fx_effect_program_for_activity(FxEffectProgram *program, const FxEffectUse *use,
                                    GError **error)
{
    const FxEffect *effect = use->layer->effect;
    int offset;
    g_autofree char *body = fx_layer_glsl(use->layer, &offset);
    g_autofree char *glsl = g_strdup_printf(
        "%s#define FX_HAS_REACH_NOW %d\n#define FX_HAS_MOTION_REACH %d\n%s", body,
        effect->has_reach_now, effect->has_motion_reach, fx_program_text("activity"));
    return adopt(program, use, compile(use, glsl, offset, error));
}

bool fx_effect_program_for_drawing(FxEffectProgram *program, const FxEffectUse *use, bool kept,
                                   GError **error)
{
    int offset;
    g_autofree char *glsl = assemble(use, "draw", kept, &offset);
    // Two files may have the same text, and yet their layers other values.
    g_autofree char *key = g_strdup_printf("%p %s", (void *)use->layer->effect, glsl);
    GLuint name = GPOINTER_TO_UINT(g_hash_table_lookup(use->studio->baked, key));
    if (!name) {
        g_autofree char *baked = bake(use, glsl);
        name = compile(use, baked ? baked : glsl, offset, error);
        g_hash_table_insert(use->studio->baked, g_steal_pointer(&key), GUINT_TO_POINTER(name));
    }
    return adopt(program, use, name);
}

void fx_effect_program_clear(FxEffectProgram *program)
{
    g_free(program->locations);
    *program = (FxEffectProgram){0};
}

void fx_effect_program_use(const FxEffectProgram *program, const FxEffectUse *use,
                           const FxMoment *moment)
{
    glUseProgram(program->name);
    for (guint i = 0; i < use->uniforms->len; i++) {
        const FxUniform *uniform = uniform_at(use, i);
        GLint location = program->locations[i];
        const double *value = uniform->values;
        if (location < 0)
            continue;
        if (fx_uniform_is_phase(uniform, use->layer))
            glUniform1f(location, (float)fx_time_phase(use->studio->job, use->layer, uniform->param,
                                                       use->studio->pass, moment));
        else if (uniform->type != FX_UNIFORM_FLOAT)
            glUniform1i(location, (GLint)value[0]);
        else if (uniform->components == 1)
            glUniform1f(location, (float)value[0]);
        else if (uniform->components == 2)
            glUniform2f(location, (float)value[0], (float)value[1]);
        else
            glUniform4f(location, (float)value[0], (float)value[1], (float)value[2],
                        (float)value[3]);
    }
    glUniform2f(program->jitter, (float)moment->dx, (float)moment->dy);
}
