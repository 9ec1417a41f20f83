// What a document can hold.
#include "export/export.h"

#include "scene/picture_layer.h"
#include "scene/plot_layer.h"
#include "scene/uniforms.h"

const FxLayer *fx_export_layer(const FxJob *job)
{
    return &job->layers[job->layer_count - 1];
}

const FxLayer *fx_export_backdrop(const FxJob *job)
{
    const FxLayer *layer = job->layers;
    bool is_plain = job->layer_count == 2 && layer->kind == &fx_kind_image && !layer->boxed &&
                    layer->opacity == 1 && layer->rotation == 0;
    for (int i = 0; is_plain && i < layer->param_count; i++)
        is_plain = !layer->arguments[i].given;
    return is_plain ? layer : NULL;
}

GArray *fx_export_uniforms(const FxJob *job)
{
    FxPose poses[FX_MOST_POSES];
    fx_time_poses(job, job->layer_count - 1, &job->pass, &(FxMoment){0}, poses);
    return fx_layer_uniforms(job, &poses[0], &job->pass);
}

bool fx_export_check(const FxJob *job, const char *format, GError **error)
{
    const FxLayer *layer = fx_export_layer(job);
    bool has_label = false;
    for (int i = 0; i < job->layer_count; i++)
        has_label |= job->layers[i].label != NULL;
    if (job->has_steps || job->has_views || job->once || has_label)
        return fx_refuse(error,
                         "%s cannot hold steps, a view, a label or --once; to put them in a page, "
                         "render .webm",
                         format);
    if (fx_job_plots(job, job->layer_count - 1))
        return fx_refuse(
            error, "%s cannot hold a map or a table's rows; to put them in a page, render .webm",
            format);
    if ((job->layer_count > 1 && !fx_export_backdrop(job)) || !layer->effect)
        return fx_refuse(error,
                         "%s holds a single effect, not a scene of layers; to put a scene in "
                         "a page, render it as .webm",
                         format);
    if (layer->effect->foreign)
        return fx_refuse(error,
                         "%s holds an effect file, and '%s' is a shader for another host; "
                         "render it as .webm",
                         format, layer->subject);
    if (job->supersample > 1 || job->motion_blur > 1)
        return fx_refuse(error, "%s cannot hold --supersample or --motion-blur", format);
    return true;
}
