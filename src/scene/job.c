#include "scene/job.h"

#include "scene/kinds.h"

FxLine *fx_argument_points(const FxArgument *argument)
{
    if (argument->long_path)
        return g_array_copy(argument->long_path);
    FxLine *line = fx_line_create();
    const FxValue *value = &argument->value;
    for (int i = 0; i < value->count; i += 2)
        g_array_append_vals(line, &(FxPoint){value->items[i].amount, value->items[i + 1].amount},
                            1);
    return line;
}

FxLayer *fx_layer_borrow(const FxLayer *layer)
{
    FxLayer *copy = g_memdup2(layer, sizeof *layer);
    copy->arguments = g_memdup2(layer->arguments, sizeof(FxArgument) * layer->param_count);
    copy->borrows = true;
    copy->owns_text = false;
    return copy;
}

void fx_layer_destroy(FxLayer *layer)
{
    if (!layer)
        return;
    if (!layer->borrows) {
        for (int i = 0; layer->arguments && i < layer->param_count; i++) {
            fx_image_unref(layer->arguments[i].image);
            g_clear_pointer(&layer->arguments[i].long_path, g_array_unref);
        }
        if (layer->part)
            layer->kind->destroy_part(layer->part);
        fx_places_destroy(layer->places);
        g_clear_pointer(&layer->rides, g_array_unref);
        fx_effect_unref(layer->effect);
        fx_image_unref(layer->image);
    }
    if (!layer->borrows || layer->owns_text)
        fx_text_destroy(layer->text);
    g_free(layer->arguments);
    g_free(layer);
}

void fx_job_destroy(FxJob *job)
{
    if (!job)
        return;
    for (int i = 0; i < job->all_step_count; i++)
        g_free(job->all_steps[i].layers);
    g_free(job->all_steps);
    g_ptr_array_unref(job->built);
    g_free(job->layers);
    g_free(job->asked);
    g_ptr_array_unref(job->inputs);
    g_ptr_array_unref(job->presets);
    g_ptr_array_unref(job->notes);
    g_string_chunk_free(job->strings);
    g_free(job);
}

int fx_layer_path_capacity(const FxLayer *layer)
{
    for (int i = 0; i < layer->param_count; i++)
        if (layer->arguments[i].long_path)
            return FX_MAX_TRACED_POINTS;
    return FX_MAX_POINTS;
}

char *fx_layer_glsl(const FxLayer *layer, int *offset)
{
    g_autofree char *supplied =
        g_strconcat(layer->numerals ? layer->numerals->glsl : "", layer->land, NULL);
    return fx_effect_glsl(layer->effect, supplied, fx_layer_path_capacity(layer), offset);
}

const GPtrArray *fx_layer_font_files(const FxLayer *layer)
{
    if (layer->kind && layer->kind->font_files)
        return layer->kind->font_files(layer);
    if (layer->numerals)
        return layer->numerals->font_files;
    return layer->text ? fx_text_font_files(layer->text) : NULL;
}

bool fx_layer_is_built_in(const FxLayer *layer, const char *name)
{
    return layer->effect && layer->effect->built_in && g_str_equal(layer->effect->name, name);
}

FxArgument *fx_layer_argument(const FxLayer *layer, const char *name)
{
    return &layer->arguments[fx_param_find(layer->params, layer->param_count, name)];
}

const char *fx_layer_kind_name(const FxLayer *layer)
{
    if (layer->effect)
        return layer->effect->built_in ? layer->effect->name : "shader";
    return layer->kind->name;
}

FxBox fx_pass_box(const FxJob *job, const FxPass *pass, FxBox box)
{
    double across = (double)pass->size.width / job->pass.size.width;
    double down = (double)pass->size.height / job->pass.size.height;
    return (FxBox){box.x * across, box.y * down, box.width * across, box.height * down};
}

int fx_layer_main_period(const FxLayer *layer)
{
    int found = -1;
    for (int i = layer->param_count - 1; i >= 0; i--) {
        if (layer->params[i].type != FX_PARAM_PERIOD)
            continue;
        found = i;
        if (g_str_equal(layer->params[i].name, "period"))
            break;
    }
    return found;
}

double fx_job_screen_scale(const FxJob *job)
{
    FxSize frame = job->pass.size;
    return MAX(1,
               (double)MIN(job->screen.width, job->screen.height) / MIN(frame.width, frame.height));
}
