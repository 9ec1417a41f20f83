// A job is one render, fully checked: all that drawing and writing need to know.
// It never changes once it is made.
#pragma once

#include "base/places.h"
#include "effect/effect.h"
#include "picture/image.h"
#include "picture/numerals.h"
#include "picture/text.h"

// How a foreign shader, which has no period, is made to close.
typedef enum { FX_LOOP_AUTO, FX_LOOP_FADE, FX_LOOP_BOUNCE, FX_LOOP_NONE } FxLoop;

// What a layer has for one of its parameters.
typedef struct {
    FxValue value;  // points are in the pixels of the job's frame
    bool given;     // by the user, and not the default
    FxRole role;    // for a colour that was given as the name of one
    int cycles;     // for a period: how many the loop holds
    FxImage *image; // for an image, unless it is ""
    FxLine
        *long_path; // for points, if there are more than `value` can hold; see fx_argument_points()

    const char *font; // for a font: what FxTextParams takes
    const char *path; // for text that names a file, such as a font's; else NULL

    int decimals;    // for a number of an effect that has digits: how many it is shown with
    double greatest; // and the greatest that it is in the loop, for which it is sized
} FxArgument;

// Returns a new line with all the points of an argument that is a point or a list of them.
FxLine *fx_argument_points(const FxArgument *argument);

// Ties a layer, or one of its points, to a place that moves; see rides.h.
typedef struct {
    int carrier;     // the index of the layer that has the place
    int param, item; // of the point; the first is -1 for the whole layer
    double spot[3];  // which place it is, in the carrier's own terms
    FxPoint rest;    // where that was when the layer was laid out
} FxRide;

// Where one of several spotlights lets the scene through.
typedef struct {
    FxBox box;
    double rotation, radius; // degrees; pens
    double opacity;          // as a share of the strongest's
} FxOpening;

enum { FX_MOST_WORD_BOXES = 3, FX_MOST_OPENINGS = 16 }; // as in shaders/runtime/prelude.glsl

typedef struct FxLayerKind FxLayerKind; // see kinds.h

typedef struct {
    const FxLayerKind *kind; // NULL for most effects, and for a shader
    int index;               // among the job's layers
    const char *id;          // or NULL
    const char *subject;     // the effect's name, the file's path, or the text
    FxEffect *effect;
    const FxNumerals *numerals; // if the effect has digits
    const char *land;           // GLSL, if the effect includes <earth.glsl>
    FxImage *image;
    FxFit fit;
    FxText *text;
    bool tabular;     // its figures have one width, for counting
    void *part;       // whatever else its kind draws it from
    int repeats;      // if not 0, its picture comes round exactly this often in each cycle
    FxPlaces *places; // in the pixels of the job's frame, or NULL; see places.h
    const char *label, *label_origin; // or NULL
    bool borrows, owns_text;          // see fx_layer_borrow()

    FxBox box;  // in the pixels of the job's frame
    bool boxed; // the user placed it
    // The box and the points of a pinned layer are measured from where its anchor is seen, and no
    // view enlarges them.
    bool is_pinned;
    FxPoint anchor;
    GArray *rides; // FxRide, or NULL
    double opacity;
    double rotation; // degrees, clockwise about the box's centre
    double phase;    // cycles of the main motion by which it runs ahead; of the loop, if foreign
    FxLoop loop;

    FxBeneath beneath; // what it is drawn over, as far as its colours or its labels need to know

    // What it knows of the other layers; see ensemble.h.
    FxBox word_boxes[FX_MOST_WORD_BOXES];
    FxOpening openings[FX_MOST_OPENINGS];
    int word_box_count, opening_count;

    const FxParam *params;
    FxArgument *arguments; // one for each parameter
    int param_count;
} FxLayer;

// A copy that has arguments of its own, but borrows all that they and it point to.
FxLayer *fx_layer_borrow(const FxLayer *layer);
void fx_layer_destroy(FxLayer *layer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLayer, fx_layer_destroy)

typedef struct {
    int number;        // from 1
    FxLayer **layers;  // one that the step does not change is the same as in the step before
    FxBox view;        // see view.h
    double move, hold; // seconds
    double start;      // of its hold; the first step's move ends the loop
} FxStep;

// One run through the loop. An output that needs another size or rate than the job's gets its own;
// frames / rate is always the job's duration.
typedef struct {
    FxSize size;
    AVRational rate;
    int frames;
} FxPass;

// What the files must be like. Zero or NULL is no demand.
typedef struct {
    const char *format, *codec;
    const char *accept; // see the option
    int quality;        // FxQuality
    FxColor matte;
    const char *notes; // the speaker's
    int repeat;
    int sheet; // how many moments a PNG shows
    int64_t max_bytes, max_bitrate;
    int max_frames;
    AVRational max_rate;
    FxSize max_dimensions, min_dimensions;
} FxDelivery;

// One thing that the request asked for.
typedef struct {
    const char *key, *value;
    const char *path; // the file that `value` names, if it names one
    bool parameter;   // came through `set`
} FxAsked;

typedef struct {
    FxAsked *asked; // the source, and then the flags
    int asked_count;
    const char *description; // of the source, or NULL
    bool is_preset;          // the source is
    bool is_survey;          // it will only be described, so it need have nothing to move

    FxPass pass;
    FxSize screen;     // that the frame is one part of, to which lines and labels are suited; or 0
    bool has_duration; // the user gave one
    double start;      // seconds: the moment that frame 0 shows
    FxColor background;
    FxColor color; // that was given for the whole scene; clear if none was
    FxBrand brand;
    int supersample; // samples along each side of a pixel
    int motion_blur; // samples in each frame's time
    FxLayer *layers; // bottom first; borrowed from the first step that is played
    int layer_count;

    FxStep *all_steps, *steps; // and those that are played; there is always one
    int all_step_count, step_count;
    bool has_steps;       // the user gave some
    bool has_views;       // in any of them
    bool names_places;    // a layer of the first step stands at one, or leads to one
    bool has_rides;       // a layer has some
    bool once;            // the file plays once, and does not move back into its first step
    bool leads_into_loop; // its last frame is the first of its last step's own loop
    FxDelivery delivery;

    GPtrArray *built;   // owns every layer of every step
    GPtrArray *inputs;  // the path of every file that it was made from
    GPtrArray *presets; // those of them that are presets; borrowed from `strings`
    GPtrArray *notes;   // sentences for the summary
    GStringChunk *strings;
} FxJob;

void fx_job_destroy(FxJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxJob, fx_job_destroy)

static inline double fx_pass_seconds(const FxPass *pass)
{
    return pass->frames / av_q2d(pass->rate);
}

static inline bool fx_job_is_transparent(const FxJob *job)
{
    return job->background.a < 255;
}

// The layer's effect file with its numerals; see fx_effect_glsl().
char *fx_layer_glsl(const FxLayer *layer, int *offset);

// How many points each `Path` has room for in that GLSL.
int fx_layer_path_capacity(const FxLayer *layer);

// The paths of the installed fonts that the layer is drawn with, or NULL if it has no lettering.
const GPtrArray *fx_layer_font_files(const FxLayer *layer);

// Whether the layer is the built-in effect of that name.
bool fx_layer_is_built_in(const FxLayer *layer, const char *name);

// What the layer has for a parameter, which it must have.
FxArgument *fx_layer_argument(const FxLayer *layer, const char *name);

// A built-in effect's name, "shader", or the name of its kind.
const char *fx_layer_kind_name(const FxLayer *layer);

// How many times larger than the frame its screen is, along their shorter sides; at least 1.
double fx_job_screen_scale(const FxJob *job);

// A box in the job's frame as it lies in that of `pass`.
FxBox fx_pass_box(const FxJob *job, const FxPass *pass, FxBox box);

// The index of the parameter called "period", else of the first period, else -1.
int fx_layer_main_period(const FxLayer *layer);
