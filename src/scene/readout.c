#include "scene/readout.h"

#include "scene/font.h"
#include "scene/uniforms.h"

#include <math.h>

// As many as a float holds of a percentage. What is not quite 0 or 100 shows them all.
static int count_decimals(double number)
{
    enum { MOST = 4 };
    double units = round(number * pow(10, MOST));
    if (units != number * pow(10, MOST) && (units == 0 || units == 100 * pow(10, MOST)))
        return MOST;
    int decimals = MOST;
    while (decimals > 0 && fmod(units, pow(10, MOST - decimals + 1)) == 0)
        decimals--;
    return decimals;
}

// The index of `font` or `weight`, or -1 if the effect has a parameter of its own by that name.
static int find_supplied(const FxLayer *layer, const char *name)
{
    int index = fx_param_find(layer->params, layer->param_count, name);
    return layer->params[index].type == FX_PARAM_TEXT ? index : -1;
}

bool fx_readout_finish(FxLayerBuilder *builder, GError **error)
{
    FxLayer *layer = builder->layer;
    for (FxArgument *each = layer->arguments; each < layer->arguments + layer->param_count;
         each++) {
        each->decimals = count_decimals(each->value.number);
        each->greatest = each->value.number;
    }

    int weight, index = find_supplied(layer, "weight");
    if (!fx_font_parse_weight(index < 0 ? FX_DIGITS_WEIGHT : layer->arguments[index].value.text,
                              &weight, error))
        return fx_setting_blame(builder->settings[index], error);
    const FxSetting *weight_setting = index < 0 ? NULL : builder->settings[index];

    index = find_supplied(layer, "font");
    FxArgument usual = {.value.text = FX_DEFAULT_FONT};
    FxArgument *font = index < 0 ? &usual : &layer->arguments[index];
    const FxSetting *setting = index < 0 ? NULL : builder->settings[index];
    if (!fx_font_resolve(builder->job, setting, font, error))
        return false;
    layer->numerals = fx_numerals_get(font->font, weight, error);
    if (!layer->numerals)
        return setting && fx_setting_blame(setting, error);
    fx_font_note_substitute(builder->job, font, layer->numerals->family);
    fx_font_note_weight(builder->job, font, weight_setting, weight);
    return true;
}

static bool is_percentage(const FxParam *param)
{
    return param->type == FX_PARAM_NUMBER &&
           (g_strcmp0(param->unit, "percent") == 0 || g_str_equal(param->name, "value"));
}

void fx_readout_add_uniforms(GArray *uniforms, const FxLayer *layer)
{
    double values[4] = {-1, -1, -1, -1}, decimals[4] = {0}, greatest[4] = {0};
    for (int i = 0, count = 0; i < layer->param_count && count < 4; i++) {
        if (!is_percentage(&layer->params[i]))
            continue;
        values[count] = layer->arguments[i].value.number;
        decimals[count] = layer->arguments[i].decimals;
        greatest[count++] = layer->arguments[i].greatest;
    }
    fx_uniforms_add(uniforms, "fx_percentages", 4, values);
    fx_uniforms_add(uniforms, "fx_decimals", 4, decimals);
    fx_uniforms_add(uniforms, "fx_greatest", 4, greatest);
}
