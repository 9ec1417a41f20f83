// What draws one layer. There is a painter for effects, for foreign shaders and for each other
// kind.
#pragma once

#include "gl/context.h"
#include "gl/surface.h"
#include "render/tiles.h"
#include "scene/timeline.h"

// When an effect is asked in each frame where it draws and moves. Tests compare the last two.
typedef enum { FX_SURVEY_IF_LARGE, FX_SURVEY_ALWAYS, FX_SURVEY_NEVER } FxSurveying;

// What the painters of one pass share.
typedef struct {
    FxContext *context;
    const FxJob *job;
    const FxPass *pass;
    bool is_loop; // more than one frame will be drawn
    FxSurveying surveying;
    float background[4]; // premultiplied
    GPtrArray *notes;    // for the summary
    size_t spare_bytes;  // left for what effects compute once
    GPtrArray *effects;  // FxEffectUse: those of one effect share a program
    GHashTable *baked;   // an effect's GLSL gives its program with the shared values compiled in
} FxStudio;

// The regions belong to the painter, and last until it is next placed.
typedef struct {
    const FxRegion *cover; // all that it draws
    const FxRegion *live;  // the part that changes with time even if its pose does not, or NULL
    const FxRegion *wash;  // a part, in whole tiles, that is all one colour, or NULL
    float wash_color[4];
    bool has_gaps; // it skips parts of its cover that are clear at the moment
} FxFootprint;

static inline bool fx_colors_equal(const float a[4], const float b[4])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3];
}

typedef struct {
    size_t state_size; // each function gets a state this large, zeroed at first
    bool shades;       // its pixels depend on where in each it is sampled

    bool (*create)(void *state, FxStudio *studio, int layer, GError **error);
    // Gives it a pose, which lasts until the next. It may bind any surface.
    bool (*place)(void *state, const FxPose *pose, FxFootprint *footprint, GError **error);
    // May be NULL. Asks a bottom layer to paint the background along with itself from now on, so
    // that nothing need be restored under it. Returns false if it will not.
    bool (*take_background)(void *state);
    // May be NULL. Comes before each moment is drawn, unless the layer is cross-fading. Marks where
    // its pixels may differ from the last moment's, apart from what is live.
    void (*mark_changes)(void *state, const FxMoment *moment, FxTiles *changed);
    // Draws at least `region`, which lies within its cover, and changes no other pixel's colour.
    bool (*draw)(void *state, const FxMoment *moment, const FxRegion *region,
                 const FxTarget *target, GError **error);
    // Always called, however far the others got.
    void (*destroy)(void *state);
} FxPainter;

extern const FxPainter fx_painter_effect, fx_painter_foreign, fx_painter_picture,
    fx_painter_diagram, fx_painter_plot;
