#include "scene/ensemble.h"

#include "scene/beneath.h"

#include <math.h>
#include <string.h>

// Adds a box. If that makes too many, the two whose union wastes least become one.
static void add_word_box(FxLayer *layer, FxBox box)
{
    FxBox boxes[FX_MOST_WORD_BOXES + 1];
    int count = layer->word_box_count, first = 0, second = 0;
    memcpy(boxes, layer->word_boxes, sizeof layer->word_boxes);
    boxes[count++] = box;
    double least_waste = G_MAXDOUBLE;
    for (int i = 0; i < count; i++) {
        for (int k = i + 1; k < count; k++) {
            double waste = fx_box_area(fx_box_union(boxes[i], boxes[k])) - fx_box_area(boxes[i]) -
                           fx_box_area(boxes[k]);
            if (waste < least_waste) {
                least_waste = waste;
                first = i;
                second = k;
            }
        }
    }
    if (count > FX_MOST_WORD_BOXES || least_waste <= 0) {
        boxes[first] = fx_box_union(boxes[first], boxes[second]);
        boxes[second] = boxes[--count];
    }
    memcpy(layer->word_boxes, boxes, sizeof layer->word_boxes);
    layer->word_box_count = count;
}

// The clearing is for the words of all steps at once, so that the background need not change.
static void clear_for_words(const FxJob *job, int index)
{
    FxLayer *first = job->all_steps->layers[index];
    const FxStep *end = job->all_steps + job->all_step_count;
    for (const FxStep *step = job->all_steps; step < end; step++) {
        for (int i = index + 1; i < job->layer_count; i++) {
            const FxLayer *words = step->layers[i];
            bool is_new = step == job->all_steps || words != step[-1].layers[i];
            if (!is_new || !words->text || !*words->subject || words->opacity == 0 ||
                words->is_pinned || fx_layer_covers(words))
                continue;
            FxBox box = words->rotation == 0 ? fx_text_bounds(words->text, words->box)
                                             : fx_box_turned_bounds(words->box, words->rotation);
            if (fx_box_gap(box, step->layers[index]->box) <= 0)
                add_word_box(first, box);
        }
    }
    for (const FxStep *step = job->all_steps + 1; step < end; step++) {
        FxLayer *layer = step->layers[index];
        memmove(layer->word_boxes, first->word_boxes, sizeof layer->word_boxes);
        layer->word_box_count = first->word_box_count;
    }
}

static bool has_clearing(const FxJob *job, const FxLayer *layer)
{
    // The gradient's own colours suit words as they are, and it is cheaper to draw with no
    // clearing.
    if (fx_layer_is_built_in(layer, "gradient") && job->brand.count == 0) {
        bool is_usual = !fx_layer_argument(layer, "clearing")->given;
        for (int i = 0; i < layer->param_count; i++)
            is_usual &= !layer->params[i].role || !layer->arguments[i].given;
        return !is_usual;
    }
    return layer->effect && layer->effect->source &&
           g_hash_table_contains(layer->effect->source->included, "<backdrop.glsl>");
}

static bool is_open_spotlight(const FxJob *job, int index)
{
    for (int i = 0; i < job->all_step_count; i++)
        if (!fx_layer_shades(job->all_steps[i].layers[index]))
            return false;
    return true;
}

// Returns a copy of the first spotlight that draws the shade of them all.
static FxLayer *merge_shades(FxJob *job, const FxStep *step, const int *group, int count)
{
    FxLayer *first = fx_layer_borrow(step->layers[group[0]]);
    g_ptr_array_add(job->built, first);
    for (int i = 0; i < count; i++)
        first->opacity = fmax(first->opacity, step->layers[group[i]]->opacity);
    double *dim = &fx_layer_argument(first, "dim")->value.number;
    for (int i = 0; i < count; i++) {
        const FxLayer *layer = step->layers[group[i]];
        first->openings[i] =
            (FxOpening){.box = layer->box,
                        .rotation = layer->rotation,
                        .radius = fx_layer_argument(layer, "radius")->value.number,
                        .opacity = first->opacity > 0 ? layer->opacity / first->opacity : 0};
        if (layer->opacity > 0 && fx_layer_argument(layer, "dim")->given)
            *dim = fx_layer_argument(first, "dim")->given
                       ? fmax(*dim, fx_layer_argument(layer, "dim")->value.number)
                       : fx_layer_argument(layer, "dim")->value.number;
    }
    first->opening_count = count;
    return first;
}

// The first draws one shade with a hole for each, and the others only their edges.
static void share_shade(FxJob *job, const int *group, int count)
{
    g_autofree FxLayer **merged = g_new(FxLayer *, job->all_step_count);
    for (int s = 0; s < job->all_step_count; s++) {
        const FxStep *step = &job->all_steps[s];
        bool is_same = s > 0;
        for (int i = 0; is_same && i < count; i++)
            is_same = step->layers[group[i]] == step[-1].layers[group[i]];
        merged[s] = is_same ? merged[s - 1] : merge_shades(job, step, group, count);
    }
    for (int s = 0; s < job->all_step_count; s++) {
        job->all_steps[s].layers[group[0]] = merged[s];
        for (int i = 1; i < count; i++)
            fx_layer_argument(job->all_steps[s].layers[group[i]], "dim")->value.number = 0;
    }
}

// A picture between two spotlights is dimmed only by the upper, so it parts them into groups.
static void group_spotlights(FxJob *job)
{
    int group[FX_MOST_OPENINGS], count = 0;
    for (int i = 0; i <= job->layer_count; i++) {
        bool ends_group = i == job->layer_count || job->all_steps->layers[i]->image;
        if (!ends_group && is_open_spotlight(job, i)) {
            if (count < FX_MOST_OPENINGS)
                group[count++] = i;
            else
                fx_notes_add(job->notes,
                             "only %d spotlights share a shade; the rest dim each other",
                             FX_MOST_OPENINGS);
        }
        if (ends_group && count > 1)
            share_shade(job, group, count);
        if (ends_group)
            count = 0;
    }
}

// However many there are, their marks together cover about as much as those of one.
static void shrink_ends(const FxJob *job)
{
    int routes = 0;
    for (int i = 0; i < job->layer_count; i++)
        routes += fx_layer_is_built_in(job->all_steps->layers[i], "fly-line");
    for (guint i = 0; routes > 1 && i < job->built->len; i++) {
        const FxLayer *layer = job->built->pdata[i];
        if (fx_layer_is_built_in(layer, "fly-line") && !fx_layer_argument(layer, "end_size")->given)
            fx_layer_argument(layer, "end_size")->value.number =
                fmax(round(100 / sqrt(routes)) / 100, 0.2);
    }
}

void fx_ensemble_arrange(FxJob *job)
{
    for (int i = 0; i < job->layer_count; i++)
        if (has_clearing(job, job->all_steps->layers[i]))
            clear_for_words(job, i);
    group_spotlights(job);
    shrink_ends(job);
}
