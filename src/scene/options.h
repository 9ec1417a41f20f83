// The one table of options. It feeds flags, preset keys, --help, the manual and completion.
#pragma once

#include "scene/job.h"
#include "scene/request.h"

typedef struct {
    FxLength items[4];
    int count;         // 0 when it was not given, or names a place
    const char *place; // or NULL
} FxLengths;

enum { FX_MOST_OPTIONS = 80 };

// The typed value of every option. Strings are borrowed from the text that was parsed.
typedef struct {
    double duration, time;
    AVRational fps;
    FxSize size;
    FxColor background;
    FxBrand brand;
    int supersample, motion_blur;
    const char *image, *items;

    double hold, move;
    FxLengths view;
    int step;
    bool once;

    const char *label;
    FxLengths box, at;
    double opacity, rotation, phase;
    int loop; // FxLoop

    FxColor color, accent; // layers take these five as parameters
    double glow, period;
    int seed;

    FxDelivery delivery;

    const char *device, *out_dir, *save_frames, *shard;
    int jobs;
    bool watch, force, update, exact, rebuild, dry_run, json, yaml, source, quiet, verbose, help,
        version;

    const FxSetting
        *settings[FX_MOST_OPTIONS]; // that gave each row of the table its value, or NULL
} FxOptions;

typedef enum {
    FX_SCOPE_SCENE,    // the picture as a whole
    FX_SCOPE_STEPS,    // how it changes with time
    FX_SCOPE_LAYER,    // where and how a layer is drawn
    FX_SCOPE_PARAM,    // a parameter that many effects have
    FX_SCOPE_DELIVERY, // the files, but not the frames
    FX_SCOPE_RUN,      // only ever a flag: a preset from someone else must not set these
    FX_SCOPE_COUNT,
} FxScope;

enum {
    FX_FOR_RENDER = 1 << 0,
    FX_FOR_BATCH = 1 << 1,
    FX_FOR_VERIFY = 1 << 2,
    FX_FOR_INFO = 1 << 3,
    FX_FOR_LIST = 1 << 4,
    FX_FOR_GALLERY = 1 << 5,
    FX_FOR_DEVICES = 1 << 6,
    FX_FOR_SLIDES = 1 << 7,
};

typedef struct FxOption {
    const char *name;
    const char *placeholder; // for its value, in help; NULL for a switch
    const char *fallback;    // the default, or NULL
    const char *help;
    FxScope scope;
    bool (*parse)(const struct FxOption *option, const char *text, void *field, GError **error);
    size_t offset; // of its field in FxOptions
    double min, max;
    const char *const *choices;
    unsigned commands; // which take it; 0 for all that draw a scene
    bool unrecorded;   // a manifest leaves it out
    bool yields;       // to a parameter of the same name, which may be older than it
    bool of_step;      // a step may have one of its own
    bool is_list;      // a file may give a list, whose items then each end a line
    bool repeatable;   // each time that it is given counts, and a file may give a list
    enum {
        FX_NAMES_NOTHING,
        FX_NAMES_PRESET,
        FX_NAMES_FORMAT,
        FX_NAMES_PARAMETER
    } names;                             // its value
    const char *only_for;                // the layers that it means something to, if not all
    bool (*suits)(const FxLayer *layer); // likewise
    char letter;
    bool common; // shown by -h
} FxOption;

extern const FxOption fx_options[]; // ends with a NULL name

// Letter case is ignored, and an underscore is a dash. NULL if there is none.
const FxOption *fx_option_find(const char *name);

// The option that a setting is for, or NULL if it is for a parameter.
const FxOption *fx_setting_option(const FxSetting *setting);

bool fx_option_is_for(const FxOption *option, unsigned command);
const char *fx_scope_title(FxScope scope);

FxOptions fx_options_default(void);
bool fx_option_apply(const FxOption *option, const char *text, FxOptions *options, GError **error);

// The same for a setting, which must outlive `options`, and which any error is blamed on.
bool fx_option_apply_setting(const FxOption *option, const FxSetting *setting, FxOptions *options,
                             GError **error);

// The setting that gave a field of FxOptions its value, or NULL if that is the default.
#define FX_SETTING_OF(options, field) fx_options_setting_at(options, offsetof(FxOptions, field))
const FxSetting *fx_options_setting_at(const FxOptions *options, size_t offset);
