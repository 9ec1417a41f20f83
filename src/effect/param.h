// A layer's typed parameters, and their values.
#pragma once

#include "base/limits.h"
#include "base/parse.h"
#include "effect/role.h"

typedef enum {
    FX_PARAM_NUMBER,
    FX_PARAM_WHOLE,
    FX_PARAM_SWITCH,
    FX_PARAM_CHOICE,
    FX_PARAM_COLOR,
    FX_PARAM_POINT,
    FX_PARAM_POINTS,
    FX_PARAM_PERIOD, // seconds for one cycle of a motion
    FX_PARAM_VECTOR, // `components` plain numbers; also a colour, if there are 3 or 4
    FX_PARAM_IMAGE,  // the path of a texture; "" for none
    FX_PARAM_TEXT,
} FxParamType;

typedef struct {
    const char *name;
    FxParamType type;
    const char *fallback; // the default, as a user would type it
    const char *description;
    double min, max;   // of a number, whole number or period
    const char *beats; // of a period: a number or a parameter, for how often a cycle repeats itself
    const char *unit;  // or NULL
    const char *const *choices; // NULL-terminated
    int components;             // of a vector, at most FX_VALUE_CAPACITY
    bool linear;                // a vector that is typed as a colour is converted to linear light
    FxRole role;                // of a colour that is chosen for its scene unless it is given
    bool adapts; // unless it is given, it is worked out from the scene, and may not be the default
} FxParam;

enum { FX_VALUE_CAPACITY = 2 * FX_MAX_POINTS };

// Only the members for the parameter's type are set.
typedef struct {
    double number; // also a whole number, 0 or 1, the index of a choice, or a period
    FxColor color;
    FxLength items[FX_VALUE_CAPACITY]; // x and y of each point, or a vector's components
    int count;                         // of items
    const char *text;                  // borrowed: as it was typed
} FxValue;

bool fx_param_parse(const FxParam *param, const char *text, FxValue *value, GError **error);

// "number", "color" and so on.
const char *fx_param_type_name(FxParamType type);

bool fx_param_has_range(const FxParam *param);

static inline bool fx_param_holds_points(const FxParam *param)
{
    return param->type == FX_PARAM_POINT || param->type == FX_PARAM_POINTS;
}

// The name as a flag or a preset key spells it, with dashes for underscores.
char *fx_param_key(const FxParam *param);

// Letter case is ignored, and a dash is an underscore.
bool fx_names_match(const char *a, const char *b);

// The index of the parameter whose name matches, or -1. An exact match wins.
int fx_param_find(const FxParam *params, int count, const char *name);
