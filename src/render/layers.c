#include "render/layers.h"

#include "scene/diagram_layer.h"
#include "scene/plot_layer.h"

// A painter in one pose. A layer has a second while it cross-fades.
typedef struct {
    void *state;
    FxPose pose;
    FxFootprint footprint;
} Slot;

typedef struct {
    const FxPainter *painter;
    Slot slots[FX_MOST_POSES];
    int count; // of slots in use
} Layer;

struct FxLayers {
    FxStudio *studio;
    Layer *items;
    bool bottom_paints_background;
    FxSurface mix; // where the two poses of a cross-fade are added up
};

static const FxPainter *choose_painter(const FxJob *job, const FxLayer *layer)
{
    if (layer->kind == &fx_kind_diagram)
        return &fx_painter_diagram;
    if (fx_job_plots(job, layer->index))
        return &fx_painter_plot;
    if (!layer->effect)
        return &fx_painter_picture;
    return layer->effect->foreign ? &fx_painter_foreign : &fx_painter_effect;
}

// Takes `pose`.
static bool place(FxLayers *layers, int index, Slot *slot, FxPose pose, GError **error)
{
    const FxPainter *painter = layers->items[index].painter;
    fx_pose_clear(&slot->pose);
    slot->pose = pose;
    if (!slot->state) {
        slot->state = g_malloc0(painter->state_size);
        if (!painter->create(slot->state, layers->studio, index, error))
            return false;
    }
    return painter->place(slot->state, &slot->pose, &slot->footprint, error);
}

// Marks what the layer covers, and apart from that its wash, which a cross-fade does not have.
static void mark_footprint(const Layer *layer, FxTiles *covered, FxTiles *washed)
{
    for (int i = 0; i < layer->count; i++)
        fx_tiles_mark(covered, layer->slots[i].footprint.cover);
    if (layer->count == 1 && layer->slots[0].footprint.wash)
        fx_tiles_mark(washed, layer->slots[0].footprint.wash);
}

// Gives the layer these poses, which it takes.
static bool pose_layer(FxLayers *layers, int index, FxPose *poses, int count, GError **error)
{
    Layer *layer = &layers->items[index];
    layer->count = 0;
    for (int i = 0; i < count; i++) {
        if (layer->count < i)
            fx_pose_clear(&poses[i]);
        else
            layer->count += place(layers, index, &layer->slots[i], poses[i], error);
    }
    return layer->count == count;
}

// If the layer's poses have changed, marks in both `marks` where its pixels may have.
static bool advance(FxLayers *layers, int index, const FxMoment *moment, FxTiles *const marks[2],
                    GError **error)
{
    const Layer *layer = &layers->items[index];
    FxPose poses[FX_MOST_POSES];
    int count = fx_time_poses(layers->studio->job, index, layers->studio->pass, moment, poses);
    if (count == 1 && layer->count == 1 && fx_poses_equal(&poses[0], &layer->slots[0].pose))
        return true;
    FxSize size = layers->studio->pass->size;
    g_auto(FxTiles) covered = fx_tiles_create(size);
    g_auto(FxTiles) was_washed = fx_tiles_create(size);
    g_auto(FxTiles) is_washed = fx_tiles_create(size);
    FxFootprint before = layer->slots[0].footprint;
    mark_footprint(layer, &covered, &was_washed);
    if (!pose_layer(layers, index, poses, count, error))
        return false;
    mark_footprint(layer, &covered, &is_washed);

    bool same_wash = fx_colors_equal(before.wash_color, layer->slots[0].footprint.wash_color);
    for (int tile = 0; tile < covered.grid.width * covered.grid.height; tile++) {
        bool stays = same_wash && was_washed.marked[tile] && is_washed.marked[tile];
        for (int i = 0; i < 2; i++)
            if (marks[i])
                marks[i]->marked[tile] |= covered.marked[tile] && !stays;
    }
    return true;
}

FxLayers *fx_layers_create(FxStudio *studio, GError **error)
{
    FxLayers *layers = g_new0(FxLayers, 1);
    layers->studio = studio;
    layers->items = g_new0(Layer, studio->job->layer_count);
    for (int i = 0; i < studio->job->layer_count; i++) {
        layers->items[i].painter = choose_painter(studio->job, &studio->job->layers[i]);
        if (!advance(layers, i, &(FxMoment){0}, (FxTiles *[2]){NULL}, error)) {
            fx_layers_destroy(layers);
            return NULL;
        }
    }
    return layers;
}

static void release(Layer *layer)
{
    for (Slot *slot = layer->slots; slot < layer->slots + FX_MOST_POSES; slot++) {
        if (slot->state)
            layer->painter->destroy(slot->state);
        g_clear_pointer(&slot->state, g_free);
        fx_pose_clear(&slot->pose);
    }
    *layer = (Layer){0};
}

void fx_layers_destroy(FxLayers *layers)
{
    if (!layers)
        return;
    for (int i = 0; i < layers->studio->job->layer_count; i++)
        release(&layers->items[i]);
    fx_surface_release(&layers->mix);
    g_free(layers->items);
    g_free(layers);
}

int fx_layers_count_pictures(const FxLayers *layers)
{
    int count = 0;
    while (count < layers->studio->job->layer_count && !layers->items[count].painter->shades)
        count++;
    return count;
}

static bool bottom_covers_all_change(const FxLayers *layers)
{
    const FxJob *job = layers->studio->job;
    if (fx_time_change(job, 0) == FX_CHANGING)
        return false;
    FxSize size = layers->studio->pass->size;
    int covered = fx_region_area(layers->items[0].slots[0].footprint.cover);
    if (job->has_steps || job->has_rides)
        return covered == size.width * size.height;
    g_auto(FxTiles) shaded = fx_tiles_create(size);
    for (const Layer *layer = layers->items; layer < layers->items + job->layer_count; layer++)
        if (layer->painter->shades)
            fx_tiles_mark(&shaded, layer->slots[0].footprint.cover);
    g_auto(FxRegion) all = fx_tiles_region(&shaded);
    return covered > 0 && covered == fx_region_area(&all);
}

bool fx_layers_hand_over_background(FxLayers *layers)
{
    const Layer *bottom = &layers->items[0];
    if (bottom->painter->take_background && bottom_covers_all_change(layers))
        layers->bottom_paints_background = bottom->painter->take_background(bottom->slots[0].state);
    return layers->bottom_paints_background && !bottom->slots[0].footprint.has_gaps;
}

bool fx_layers_advance(FxLayers *layers, const FxMoment *moment, int base_count, FxTiles *changed,
                       FxTiles *base_changed, GError **error)
{
    for (int i = 0; i < layers->studio->job->layer_count; i++) {
        const Layer *layer = &layers->items[i];
        FxTiles *const marks[] = {changed, i < base_count ? base_changed : NULL};
        if (!layer->painter) // it is retired
            continue;
        if (!advance(layers, i, moment, marks, error))
            return false;
        if (layer->count != 1)
            continue;
        const Slot *slot = &layer->slots[0];
        if (slot->footprint.live)
            fx_tiles_mark(changed, slot->footprint.live);
        if (layer->painter->mark_changes)
            layer->painter->mark_changes(slot->state, moment, changed);
    }
    return true;
}

static bool draw_slot(const Layer *layer, const Slot *slot, const FxMoment *moment,
                      const FxRegion *region, const FxTarget *target, GError **error)
{
    const FxRegion *cover = slot->footprint.cover;
    g_auto(FxRegion) part = {0};
    if (slot->footprint.live != cover) {
        part = fx_region_intersect(cover, region);
        cover = &part;
    }
    return cover->count == 0 || layer->painter->draw(slot->state, moment, cover, target, error);
}

// Laying one pose over the other would let what is beneath show through halfway.
static bool draw_cross_fade(FxLayers *layers, const Layer *layer, const FxMoment *moment,
                            const FxRegion *region, const FxTarget *target, GError **error)
{
    FxSize size = target->surface->size;
    if (!layers->mix.texture && !fx_surface_init(&layers->mix, size, GL_RGBA16, NULL, error))
        return false;
    g_auto(FxTiles) covered = fx_tiles_create(size);
    for (int i = 0; i < layer->count; i++)
        fx_tiles_mark(&covered, layer->slots[i].footprint.cover);
    g_auto(FxRegion) both = fx_tiles_region(&covered);
    fx_surface_fill(&layers->mix, &both, (float[4]){0});
    for (const Slot *slot = layer->slots; slot < layer->slots + layer->count; slot++) {
        FxTarget sum = {
            .surface = &layers->mix, .blend = FX_BLEND_ADD, .weight = (float)slot->pose.weight};
        if (!draw_slot(layer, slot, moment, region, &sum, error))
            return false;
    }
    g_auto(FxRegion) part = fx_region_intersect(&both, region);
    return fx_surface_resolve(layers->studio->context, &layers->mix, target, false, &part, error);
}

bool fx_layers_draw(FxLayers *layers, int first, int end, const FxMoment *moment,
                    const FxRegion *region, const FxSurface *surface, GError **error)
{
    for (int i = first; i < end; i++) {
        const Layer *layer = &layers->items[i];
        bool replaces = i == 0 && layers->bottom_paints_background;
        FxTarget target = {.surface = surface,
                           .blend = replaces ? FX_BLEND_REPLACE : FX_BLEND_OVER};
        bool drawn = layer->count > 1
                         ? draw_cross_fade(layers, layer, moment, region, &target, error)
                         : draw_slot(layer, &layer->slots[0], moment, region, &target, error);
        if (!drawn)
            return false;
    }
    return true;
}

void fx_layers_retire(FxLayers *layers, int base_count)
{
    for (int i = 0; i < base_count; i++)
        if (fx_time_change(layers->studio->job, i) != FX_STILL)
            return;
    for (int i = 0; i < base_count; i++)
        release(&layers->items[i]);
}
