#include "scene/steps.h"

#include "base/file.h"

bool fx_step_read_options(const FxDraft *draft, int number, FxOptions *options, GError **error)
{
    for (guint i = 0; i < draft->settings->len; i++) {
        const FxSetting *setting = &g_array_index(draft->settings, FxSetting, i);
        const FxOption *option = setting->step == number ? fx_setting_scene_option(setting) : NULL;
        if (!option || option->scope == FX_SCOPE_PARAM)
            continue;
        if (!option->of_step)
            return fx_refuse(error, "%s: '%s' is for the whole scene, and no step can change it",
                             setting->origin, setting->key);
        if (!fx_option_apply_setting(option, setting, options, error))
            return false;
    }
    return true;
}

static double add_up(const FxStep *steps, int count)
{
    double seconds = 0;
    for (int i = 0; i < count; i++)
        seconds += steps[i].hold + steps[i].move;
    return seconds;
}

static bool choose_played(FxJob *job, const FxOptions *options, GError **error)
{
    job->steps = job->all_steps;
    job->step_count = job->all_step_count;
    const FxSetting *chosen = FX_SETTING_OF(options, step);
    if (chosen && options->step > job->all_step_count) {
        fx_refuse(error, "there is no step %d; the scene has %d", options->step,
                  job->all_step_count);
        return fx_setting_blame(chosen, error);
    }
    if (chosen) {
        job->step_count = job->once && options->step > 1 ? 2 : 1;
        job->steps += options->step - job->step_count;
        job->leads_into_loop = job->once;
    }
    if (chosen && job->step_count == 2)
        job->steps[0].hold = 0;
    if (job->once)
        job->steps[0].move = 0;
    return true;
}

// A preset's time names the point in its steps at which the whole loop starts, however long a flag
// makes them. The flag --time counts from there.
static void choose_start(FxJob *job, const FxDraft *draft, const FxOptions *options, double whole)
{
    FxOptions presets = fx_options_default();
    presets.duration = whole;
    for (guint i = 0; i < draft->settings->len; i++) {
        const FxSetting *setting = &g_array_index(draft->settings, FxSetting, i);
        if (setting->from != FX_FROM_FLAG && !setting->parameter &&
            fx_word_in(setting->key, "time duration"))
            fx_option_apply(fx_setting_option(setting), setting->value, &presets, NULL);
    }
    const FxSetting *time = FX_SETTING_OF(options, time);
    job->start = time && time->from == FX_FROM_FLAG ? options->time : 0;
    if (!job->once && !FX_SETTING_OF(options, step))
        job->start += presets.time * (job->has_duration ? options->duration / presets.duration : 1);
}

bool fx_steps_time(FxJob *job, const FxDraft *draft, const FxOptions *options, bool has_ranges,
                   double *seconds, GError **error)
{
    job->all_step_count = MAX(draft->step_count, has_ranges ? 2 : 1);
    job->has_steps = has_ranges || draft->step_count > 0;
    job->all_steps = g_new0(FxStep, job->all_step_count);
    for (int i = 0; i < job->all_step_count; i++) {
        FxOptions own = *options;
        if (!fx_step_read_options(draft, i + 1, &own, error))
            return false;
        job->all_steps[i] = (FxStep){.number = i + 1, .hold = own.hold, .move = own.move};
    }
    double whole = add_up(job->all_steps, job->all_step_count);
    if (!choose_played(job, options, error))
        return false;

    const FxSetting *times[] = {FX_SETTING_OF(options, hold), FX_SETTING_OF(options, move)};
    for (size_t i = 0; i < G_N_ELEMENTS(times) && !job->has_steps; i++)
        if (times[i] && times[i]->from == FX_FROM_FLAG)
            fx_notes_add(job->notes, "%s changes nothing, since there are no steps and no A..B",
                         times[i]->origin);

    if (job->has_steps && whole > 0)
        choose_start(job, draft, options, whole);
    *seconds = 0;
    const FxSetting *duration = FX_SETTING_OF(options, duration);
    bool is_chosen = FX_SETTING_OF(options, step) != NULL;
    if (!job->has_steps || (is_chosen && !job->once))
        return true;
    *seconds = add_up(job->steps, job->step_count);
    if (*seconds == 0)
        return fx_refuse(error, "these steps take no time; give one of them a hold or a move");
    // A preset's duration is that of all its steps, however few are played.
    if (duration && is_chosen && duration->from != FX_FROM_FLAG)
        *seconds *= options->duration / whole;
    else if (duration)
        *seconds = options->duration;
    return true;
}

void fx_steps_finish(FxJob *job)
{
    double whole = add_up(job->steps, job->step_count), start = 0;
    double scale = whole > 0 ? fx_pass_seconds(&job->pass) / whole : 0;
    for (FxStep *step = job->steps; step < job->steps + job->step_count; step++) {
        step->hold *= scale;
        step->move *= scale;
        step->start = start + (step > job->steps ? step->move : 0);
        start = step->start + step->hold;
    }
    job->layers = g_renew(FxLayer, job->layers, job->layer_count);
    for (int i = 0; i < job->layer_count; i++)
        job->layers[i] = *job->steps[0].layers[i];
}
