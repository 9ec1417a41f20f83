#include "scene/step_layers.h"

#include "scene/beneath.h"
#include "scene/colors.h"
#include "scene/mix.h"
#include "scene/picture_layer.h"
#include "scene/steps.h"
#include "scene/view.h"

typedef struct {
    FxJob *job;
    FxRouting *routing;
    FxLayerBuilder *first; // those of the first step
    FxSize space;
    GHashTable *thumbnails;               // see FxSites
    bool names_places[FX_MAX_LAYERS + 1]; // each layer, as it was last built
} Filler;

static FxSites sites_of(const Filler *filler, const FxStep *step)
{
    return (FxSites){.layers = step->layers,
                     .count = filler->job->layer_count,
                     .assets = filler->first->assets,
                     .thumbnails = filler->thumbnails};
}

static bool open_again(Filler *filler, int number, int index, FxLayerBuilder *builder,
                       GError **error)
{
    FxJob *job = filler->job;
    const FxLayerBuilder *first = &filler->first[index];
    if (job->built->len >= FX_MAX_STEP_CHANGES + (guint)job->layer_count)
        return fx_refuse(error, "the steps change layers more often than the limit of %d times",
                         FX_MAX_STEP_CHANGES);
    return fx_layer_builder_open(builder, job, index, first->draft, first->assets, error) &&
           fx_routing_apply(filler->routing, index, number, builder, error);
}

static bool finish(Filler *filler, FxStep *step, FxLayerBuilder *builder, GError **error)
{
    builder->sites = sites_of(filler, step);
    if (!fx_layer_builder_finish(builder, filler->space, error))
        return false;
    step->layers[builder->layer->index] = builder->layer;
    return true;
}

static bool is_changed(const Filler *filler, int number, int index)
{
    return fx_routing_changes(filler->routing, index, number) ||
           (number == 2 && fx_layer_builder_has_ranges(&filler->first[index]));
}

// Whether the step has changed a picture or a plate that the layer, which it leaves alone, lies on.
static bool is_on_changed_cover(const Filler *filler, const FxStep *step, int index)
{
    const FxLayer *layer = step[-1].layers[index];
    FxBox box = fx_box_turned_bounds(layer->box, layer->rotation);
    for (int i = 0; i < index && fx_layer_follows_beneath(filler->job, layer); i++) {
        const FxLayer *pair[] = {step[-1].layers[i], step->layers[i]};
        if (layer->text && pair[1] && pair[0] != pair[1] && fx_layer_shades(pair[1]))
            return true;
        for (int k = 0; k < 2 && pair[1] && !fx_layers_cover_alike(pair[0], pair[1]); k++)
            if (fx_layer_covers(pair[k]) &&
                fx_box_gap(box, fx_box_turned_bounds(pair[k]->box, pair[k]->rotation)) <= 0)
                return true;
    }
    return false;
}

// `builders` has one for each layer, which is zeroed if the step's keys leave that layer alone.
// Layers that name places wait for the others, and follow when those change.
static bool finish_step(Filler *filler, FxStep *step, FxLayerBuilder *builders, GError **error)
{
    int count = filler->job->layer_count;
    for (int i = 0; i < count; i++)
        if (builders[i].layer)
            filler->names_places[i] = fx_layer_builder_names_places(&builders[i]);
    bool places_changed = false;
    for (int waited = 0; waited <= 1; waited++) {
        for (int i = 0; i < count; i++) {
            if (filler->names_places[i] != waited)
                continue;
            bool follows = !builders[i].layer &&
                           ((waited && places_changed) || is_on_changed_cover(filler, step, i));
            if (follows && !open_again(filler, step->number, i, &builders[i], error))
                return false;
            if (!builders[i].layer)
                step->layers[i] = step[-1].layers[i];
            else if (!finish(filler, step, &builders[i], error))
                return false;
            places_changed |= builders[i].layer && fx_layer_offers_places(builders[i].layer);
        }
    }
    return true;
}

static bool fill_later_step(Filler *filler, FxStep *step, GError **error)
{
    int count = filler->job->layer_count;
    g_autofree FxLayerBuilder *builders = g_new0(FxLayerBuilder, count);
    bool filled = true;
    for (int i = 0; filled && i < count; i++)
        if (is_changed(filler, step->number, i))
            filled = open_again(filler, step->number, i, &builders[i], error);
    filled = filled && finish_step(filler, step, builders, error);
    for (int i = 0; i < count; i++)
        fx_layer_builder_clear(&builders[i]);
    return filled;
}

static bool counts_with_neighbour(const FxJob *job, int step, int index)
{
    int count = job->all_step_count;
    const FxLayer *layer = job->all_steps[step].layers[index];
    return fx_layers_count(layer, job->all_steps[(step + 1) % count].layers[index]) ||
           fx_layers_count(layer, job->all_steps[(step + count - 1) % count].layers[index]);
}

// Numbers that count get figures of one width, and in one box, one size that suits them all.
static bool steady_figures(const FxJob *job, int index, GError **error)
{
    g_autoptr(GPtrArray) counting = g_ptr_array_new();
    for (int i = 0; i < job->all_step_count; i++) {
        FxLayer *layer = job->all_steps[i].layers[index];
        if (layer->tabular || !counts_with_neighbour(job, i, index))
            continue;
        layer->tabular = true;
        g_ptr_array_add(counting, layer);
        if (!fx_layer_set_text_again(layer, 0, error))
            return false;
    }
    for (guint i = 0; i < counting->len; i++) {
        FxLayer *layer = counting->pdata[i];
        double size = fx_text_font_size(layer->text);
        for (guint k = 0; k < counting->len && !fx_layer_has_font_size(layer); k++) {
            const FxLayer *other = counting->pdata[k];
            if (other->box.width == layer->box.width && other->box.height == layer->box.height &&
                !fx_layer_has_font_size(other))
                size = MIN(size, fx_text_font_size(other->text));
        }
        if (!fx_layer_set_text_again(layer, size, error))
            return false;
    }
    return true;
}

// A readout keeps one form, which suits every number that it shows.
static void steady_readouts(const FxJob *job, int index)
{
    const FxLayer *first = job->all_steps->layers[index];
    for (int i = 0; first->numerals && i < first->param_count; i++) {
        FxArgument widest = first->arguments[i];
        for (int k = 0; k < job->all_step_count; k++) {
            const FxArgument *each = &job->all_steps[k].layers[index]->arguments[i];
            widest.decimals = MAX(widest.decimals, each->decimals);
            widest.greatest = MAX(widest.greatest, each->greatest);
        }
        for (int k = 0; k < job->all_step_count; k++) {
            FxArgument *each = &job->all_steps[k].layers[index]->arguments[i];
            each->decimals = widest.decimals;
            each->greatest = widest.greatest;
        }
    }
}

bool fx_steps_fill(FxJob *job, const FxDraft *draft, const FxOptions *options, FxRouting *routing,
                   FxLayerBuilder *builders, FxSize space, GError **error)
{
    g_autoptr(GHashTable) thumbnails =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)fx_frame_destroy);
    Filler filler = {.job = job,
                     .routing = routing,
                     .first = builders,
                     .space = space,
                     .thumbnails = thumbnails};
    for (FxStep *step = job->all_steps; step < job->all_steps + job->all_step_count; step++) {
        step->layers = g_new0(FxLayer *, job->layer_count);
        bool filled = step->number == 1 ? finish_step(&filler, step, builders, error)
                                        : fill_later_step(&filler, step, error);
        FxOptions own = *options;
        if (!filled || !fx_step_read_options(draft, step->number, &own, error) ||
            !fx_view_resolve(&own, sites_of(&filler, step), space, job->pass.size, &step->view,
                             error))
            return false;
        job->has_views |= step->view.width < job->pass.size.width;
    }
    for (int i = 0; i < job->layer_count; i++) {
        steady_readouts(job, i);
        if (!steady_figures(job, i, error))
            return false;
    }
    return true;
}
