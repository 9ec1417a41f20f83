#include "scene/plot_labels.h"

#include "scene/plot_layer.h"
#include "scene/plot_places.h"
#include "scene/view.h"

// Words and small pictures are kept clear whole, and of an effect as small as an alert, its heart.
static bool find_clearing(const FxJob *job, const FxStep *step, const FxLayer *layer, int plot,
                          FxClearing *clearing)
{
    double share = fx_box_area(layer->box) / fx_box_area(step->layers[plot]->box);
    bool is_small = layer->effect ? share < 0.05 : (layer->text || layer->image) && share < 0.25;
    if (!is_small || layer->opacity == 0)
        return false;
    FxBox box =
        fx_view_show(step->view, job->pass.size, fx_box_turned_bounds(layer->box, layer->rotation));
    if (layer->effect)
        box = fx_box_grow(box, -0.31 * MIN(box.width, box.height));
    *clearing = (FxClearing){.box = box};
    if (!layer->rides)
        return true;
    const FxRide *ride = &g_array_index(layer->rides, FxRide, 0);
    *clearing =
        (FxClearing){.box = {-box.width / 2, -box.height / 2, box.width, box.height},
                     .is_carried = true,
                     .anchor = {.x = ride->spot[0], .y = ride->spot[1], .z = ride->spot[2]}};
    return ride->carrier == plot && ride->param < 0;
}

static GArray *list_kept_clear(const FxJob *job, const FxStep *step, int index)
{
    GArray *clearings = g_array_new(FALSE, FALSE, sizeof(FxClearing));
    for (int i = 0; i < job->layer_count; i++) {
        FxClearing clearing;
        if (find_clearing(job, step, step->layers[i], index, &clearing))
            g_array_append_val(clearings, clearing);
    }
    return clearings;
}

static bool clearings_match(const GArray *a, const GArray *b)
{
    bool match = a->len == b->len;
    for (guint i = 0; match && i < a->len; i++) {
        FxClearing one = g_array_index(a, FxClearing, i), other = g_array_index(b, FxClearing, i);
        match = fx_boxes_equal(one.box, other.box) && one.anchor.x == other.anchor.x &&
                one.anchor.y == other.anchor.y && one.anchor.z == other.anchor.z;
    }
    return match;
}

// Labels stay in the frame. Those of a map stay on it, and others may stand a little outside.
static FxBox choose_bounds(const FxLayer *layer, FxBox seen, FxSize frame)
{
    FxBox box = fx_box_turned_bounds(seen, layer->rotation);
    double margin = layer->effect ? MAX(0.75 * box.height - box.width / 2, 0) : 0;
    double left = CLAMP(box.x - margin, 0, frame.width),
           right = CLAMP(box.x + box.width + margin, 0, frame.width);
    double top = CLAMP(box.y, 0, frame.height), bottom = CLAMP(box.y + box.height, 0, frame.height);
    return (FxBox){left, top, MAX(right - left, 1e-3), MAX(bottom - top, 1e-3)};
}

static void note_left_out(const FxJob *job, const FxStep *step, const FxPlotPart *part)
{
    const FxLettering *lettering = part->lettering;
    g_autofree char *where = job->has_steps
                                 ? g_strdup_printf("%s, in step %d", part->origin, step->number)
                                 : g_strdup(part->origin);
    int asked = MIN(lettering->wanted, part->most_labels);
    if (lettering->wanted - lettering->left_out < asked)
        fx_notes_add(job->notes, "%s: %d of %d labels %s left out, for lack of room", where,
                     lettering->left_out, lettering->wanted,
                     lettering->left_out == 1 ? "is" : "are");
    if ((part->plot->color_title || part->plot->amount_title) &&
        lettering->legend.entries->len == 0)
        fx_notes_add(job->notes, "%s: the legend is left out, for lack of room", where);
}

static bool letter(const FxLabelStyle *style, const FxStep *step, const FxLayer *layer,
                   const GArray *kept_clear, GError **error)
{
    const FxJob *job = style->job;
    FxPlotPart *part = fx_layer_plot_part(layer);
    FxBox seen = fx_view_show(step->view, job->pass.size, layer->box);
    FxGlobeMotion motion =
        layer->kind == &fx_kind_globe ? fx_plot_globe_motion(layer) : (FxGlobeMotion){0};
    FxLetteringParams params = {.camera = fx_camera_create(part->plot, seen, layer->rotation),
                                .motion = layer->kind == &fx_kind_globe ? &motion : NULL,
                                .bounds = choose_bounds(layer, seen, job->pass.size),
                                .kept_clear = kept_clear,
                                .most_labels = part->most_labels};
    part->zoom = job->pass.size.width / step->view.width;
    if (part->plot->marks->len == 0)
        return true;
    if (!fx_label_read_type(style, step->number, part->origin, &layer->beneath, &params.style,
                            error))
        return false;
    part->lettering = fx_lettering_create(part->plot, &params, error);
    if (!part->lettering)
        return false;
    if (step >= job->steps && step < job->steps + job->step_count && layer->opacity > 0)
        note_left_out(job, step, part);
    return true;
}

static FxLayer *copy_layer(FxJob *job, const FxLayer *original)
{
    FxLayer *layer = fx_layer_borrow(original);
    FxPlotPart *part = layer->part = g_memdup2(original->part, sizeof(FxPlotPart));
    part->lettering = NULL;
    g_ptr_array_add(part->copies, part);
    g_ptr_array_add(job->built, layer);
    return layer;
}

static bool letter_steps(const FxLabelStyle *style, int index, GError **error)
{
    FxJob *job = style->job;
    const FxLayer *original = NULL;
    g_autoptr(GArray) was_clear = NULL;
    for (FxStep *step = job->all_steps; step < job->all_steps + job->all_step_count; step++) {
        g_autoptr(GArray) kept_clear = list_kept_clear(job, step, index);
        bool is_same_layer = step->layers[index] == original;
        original = step->layers[index];
        if (is_same_layer && fx_boxes_equal(step->view, step[-1].view) &&
            clearings_match(kept_clear, was_clear) &&
            !fx_label_style_changes(style, step->number)) {
            step->layers[index] = step[-1].layers[index];
            continue;
        }
        if (is_same_layer)
            step->layers[index] = copy_layer(job, original);
        if (!letter(style, step, step->layers[index], kept_clear, error))
            return false;
        g_clear_pointer(&was_clear, g_array_unref);
        was_clear = g_steal_pointer(&kept_clear);
    }
    for (const FxStep *step = job->steps + job->step_count; step-- > job->steps;)
        if (fx_layer_plot_part(step->layers[index])->lettering)
            fx_plot_places_take_labels(job, step->layers[index]);
    return true;
}

bool fx_plots_letter(const FxLabelStyle *style, GError **error)
{
    for (int i = 0; i < style->job->layer_count; i++)
        if (fx_job_plots(style->job, i) && !letter_steps(style, i, error))
            return false;
    return true;
}
