#include "effect/param.h"

#include <string.h>

static bool parse_points(const FxParam *param, const char *text, FxValue *value, GError **error)
{
    if (!fx_parse_lengths(text, FX_VALUE_CAPACITY, value->items, &value->count, error))
        return false;
    if (param->type == FX_PARAM_POINT && value->count != 2)
        return fx_refuse(error, "'%s' is not a point; write X,Y in pixels or percent", text);
    if (param->type == FX_PARAM_POINTS && (value->count < 4 || value->count % 2))
        return fx_refuse(error, "'%s' is not a list of points; write at least X,Y;X,Y", text);
    return true;
}

static bool parse_vector(const FxParam *param, const char *text, FxValue *value, GError **error)
{
    value->count = param->components;
    FxColor color;
    if ((value->count == 3 || value->count == 4) && fx_parse_color(text, &color, NULL)) {
        const uint8_t channels[] = {color.r, color.g, color.b, color.a};
        for (int i = 0; i < value->count; i++)
            value->items[i].amount = channels[i] / 255.0;
        for (int i = 0; param->linear && i < 3; i++)
            value->items[i].amount = fx_srgb_to_linear(value->items[i].amount);
        return true;
    }
    g_auto(GStrv) parts = g_strsplit(text, ",", FX_VALUE_CAPACITY + 1);
    if ((int)g_strv_length(parts) != value->count)
        return fx_refuse(error, "'%s' is not %d numbers separated by commas", text, value->count);
    for (int i = 0; i < value->count; i++)
        if (!fx_parse_number(g_strstrip(parts[i]), -G_MAXFLOAT, G_MAXFLOAT, &value->items[i].amount,
                             error))
            return false;
    return true;
}

static bool parse_period(const FxParam *param, const char *text, double *seconds, GError **error)
{
    if (!fx_parse_seconds(text, seconds, error))
        return false;
    if (*seconds < param->min || *seconds > param->max)
        return fx_refuse(error, "%s is out of range; use %g to %g seconds", text, param->min,
                         param->max);
    return true;
}

bool fx_param_parse(const FxParam *param, const char *text, FxValue *value, GError **error)
{
    *value = (FxValue){.text = text};
    int whole = 0;
    bool on = false, parsed = true;
    switch (param->type) {
    case FX_PARAM_NUMBER:
        return fx_parse_number(text, param->min, param->max, &value->number, error);
    case FX_PARAM_PERIOD:
        return parse_period(param, text, &value->number, error);
    case FX_PARAM_COLOR:
        return fx_parse_color(text, &value->color, error);
    case FX_PARAM_POINT:
    case FX_PARAM_POINTS:
        return parse_points(param, text, value, error);
    case FX_PARAM_VECTOR:
        return parse_vector(param, text, value, error);
    case FX_PARAM_WHOLE:
        parsed = fx_parse_whole(text, (int)param->min, (int)param->max, &whole, error);
        break;
    case FX_PARAM_CHOICE:
        parsed = fx_parse_choice(text, param->choices, &whole, error);
        break;
    case FX_PARAM_SWITCH:
        parsed = fx_parse_switch(text, &on, error);
        whole = on;
        break;
    case FX_PARAM_IMAGE:
    case FX_PARAM_TEXT:
        break;
    }
    value->number = whole;
    return parsed;
}

const char *fx_param_type_name(FxParamType type)
{
    static const char *const names[] = {
        [FX_PARAM_NUMBER] = "number", [FX_PARAM_WHOLE] = "integer", [FX_PARAM_SWITCH] = "switch",
        [FX_PARAM_CHOICE] = "choice", [FX_PARAM_COLOR] = "color",   [FX_PARAM_POINT] = "point",
        [FX_PARAM_POINTS] = "points", [FX_PARAM_PERIOD] = "period", [FX_PARAM_VECTOR] = "vector",
        [FX_PARAM_IMAGE] = "image",   [FX_PARAM_TEXT] = "text",
    };
    return names[type];
}

bool fx_param_has_range(const FxParam *param)
{
    return param->type == FX_PARAM_NUMBER || param->type == FX_PARAM_WHOLE ||
           param->type == FX_PARAM_PERIOD;
}

char *fx_param_key(const FxParam *param)
{
    return g_strdelimit(g_strdup(param->name), "_", '-');
}

bool fx_names_match(const char *a, const char *b)
{
    for (; *a && *b; a++, b++)
        if (g_ascii_tolower(*a) != g_ascii_tolower(*b) && !(strchr("-_", *a) && strchr("-_", *b)))
            return false;
    return *a == *b;
}

int fx_param_find(const FxParam *params, int count, const char *name)
{
    int found = -1;
    for (int i = 0; i < count; i++) {
        if (strcmp(params[i].name, name) == 0)
            return i;
        if (found < 0 && fx_names_match(name, params[i].name))
            found = i;
    }
    return found;
}
