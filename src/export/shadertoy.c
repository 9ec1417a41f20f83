#include "export/export.h"

#include "base/embedded.h"
#include "scene/uniforms.h"

#include <string.h>

// What cannot be baked becomes a plain variable, and the declarations plain comments.
static void append_effect(GString *glsl, const FxLayer *layer, const GArray *uniforms)
{
    int offset;
    g_autofree char *text = fx_layer_glsl(layer, &offset);
    g_autofree char *baked = fx_uniforms_bake(text, uniforms, NULL);
    g_autoptr(GRegex) marks =
        g_regex_new("(?:^|(?<=\\*/))uniform |(?<=//)!", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(marks, baked, -1, 0, "", 0, NULL);
    g_string_append(glsl, plain);
}

char *fx_export_shadertoy(const FxJob *const *jobs, int count G_GNUC_UNUSED, const char *stamp,
                          GError **error)
{
    const FxJob *job = jobs[0];
    if (fx_job_is_transparent(job)) {
        fx_refuse(error, "Shadertoy ignores alpha, so glsl needs an opaque --background");
        return NULL;
    }
    if (fx_export_backdrop(job)) {
        fx_refuse(error, "glsl cannot hold an image; write .html, or render .webm");
        return NULL;
    }
    const FxLayer *layer = fx_export_layer(job);
    GString *glsl = g_string_new(NULL);
    g_string_append_printf(glsl, "// %s, as a Shadertoy shader.\n", stamp);
    g_autoptr(GArray) uniforms = fx_export_uniforms(job);
    append_effect(glsl, layer, uniforms);

    FxColor behind = job->background;
    g_string_append_printf(glsl,
                           "\nconst vec2 FX_FRAME = vec2(%d, %d);\n"
                           "const vec3 FX_BACKGROUND = vec3(%d, %d, %d) / 255.0;\n"
                           "const float FX_LOOP_SECONDS = float(%.9g);\n\n"
                           "void fx_set_structs(float fx_loops) {\n",
                           job->pass.size.width, job->pass.size.height, behind.r, behind.g,
                           behind.b, fx_pass_seconds(&job->pass));
    for (guint i = 0; i < uniforms->len; i++) {
        const FxUniform *uniform = &g_array_index(uniforms, FxUniform, i);
        if (!strchr(uniform->name, '.'))
            continue;
        g_autofree char *literal = fx_uniform_literal(uniform);
        g_string_append_printf(glsl, "    %s = %s", uniform->name, literal);
        if (uniform->param >= 0 && layer->params[uniform->param].type == FX_PARAM_PERIOD)
            g_string_append_printf(glsl, " + fract(%d.0 * fx_loops)",
                                   layer->arguments[uniform->param].cycles);
        g_string_append(glsl, ";\n");
    }
    g_string_append(glsl, "}\n");
    g_string_append(glsl, fx_embedded_find("shaders/runtime", "exported", ".glsl"));
    return g_string_free(glsl, FALSE);
}
