#include "plot/lettering.h"

#include "plot/placer.h"

#include <math.h>

enum {
    MOST_TRIED = 1500,
    FOREMOST = 5, // of a crowd, which have their labels however long those are
    ORDERS = 20,  // in which a few labels may choose their places; a globe has a quarter as many
};

// The share of the picture that labels may cover, where there are too many for all to be shown and
// no number is asked for.
static const double most_covered = 0.06;

static const double loss_cost = 30; // of a label that is left out, as FxPlacer counts

// One attempt at placing all the labels.
typedef struct {
    const FxLetteringParams *params;
    FxPlacer *placer;
    FxLettering *lettering;
    FxTextParams style;
    double *urgency; // of each mark, which gains what its label costs
    double cost, area;
} Layout;

static bool measure(const Layout *layout, FxLabel *label, const FxTextParams *style, GError **error)
{
    if (!fx_words_measure(&label->words, style, error))
        return false;
    double margin = style->plate.a > 0 ? 0 : style->font_size;
    bool has_plate = layout->lettering->has_plates;
    label->box.width = ceil(label->words.width + margin * (has_plate ? 0.7 : 0.4));
    label->box.height = ceil(label->words.height + margin * (has_plate ? 0.2 : 0.04));
    return true;
}

static bool keep(Layout *layout, FxTrial *trial, FxTextParams style, GError **error)
{
    FxLettering *lettering = layout->lettering;
    if (!fx_words_set(&trial->label.words, style, error))
        return false;
    fx_placer_take(layout->placer, trial);
    g_array_append_val(lettering->labels, trial->label);
    layout->area += fx_box_area(trial->label.box);
    const GPtrArray *files = fx_text_font_files(trial->label.words.text);
    for (guint i = 0; i < files->len; i++)
        if (!g_ptr_array_find_with_equal_func(lettering->font_files, files->pdata[i], g_str_equal,
                                              NULL))
            g_ptr_array_add(lettering->font_files, g_strdup(files->pdata[i]));
    return true;
}

static bool place_annotations(Layout *layout, GError **error)
{
    const FxPlot *plot = layout->placer->plot;
    FxTextParams style = layout->style;
    style.font_size = MIN(style.font_size, MAX(19 * plot->pen, 8));
    style.weight = MIN(style.weight, 500);
    style.color = plot->color;
    style.plate = (FxColor){0};
    for (guint i = 0; i < plot->annotations->len; i++) {
        const FxAnnotation *annotation = &g_array_index(plot->annotations, FxAnnotation, i);
        FxTrial trial = {.label = {.mark = FX_NO_MARK, .anchor = annotation->at},
                         .rings = FX_ALL_RINGS};
        style.text = annotation->text;
        fx_placer_look(layout->placer, &trial);
        if (!measure(layout, &trial.label, &style, error))
            return false;
        trial.label.box.x = -trial.label.box.width / 2;
        trial.label.box.y = -trial.label.box.height / 2;
        bool has_room = trial.exposure > 0 && fx_placer_try(layout->placer, &trial) < FX_ROOM_TAKEN;
        if (has_room && !keep(layout, &trial, style, error))
            return false;
    }
    return true;
}

// Leaves the label out if it has no room.
static bool place_label(Layout *layout, int index, int rings, GError **error)
{
    const FxMark *mark = fx_plot_mark(layout->placer->plot, index);
    FxTrial trial = {
        .label = {.mark = index, .anchor = mark->at}, .radius = mark->radius, .rings = rings};
    FxTextParams style = layout->style;
    style.text = mark->label;
    fx_placer_look(layout->placer, &trial);
    // Most in a crowd have no room for one letter, and need not be measured.
    trial.label.box = (FxBox){.width = style.font_size / 2, .height = style.font_size};
    if (trial.exposure == 0 ||
        (rings == 1 && fx_placer_find(layout->placer, &trial) >= FX_ROOM_TAKEN))
        return true;
    if (!measure(layout, &trial.label, &style, error))
        return fx_blame(error, mark->origin ? mark->origin : "hub");
    double cost = fx_placer_find(layout->placer, &trial);
    layout->urgency[index] += MIN(cost, loss_cost);
    layout->cost += MIN(cost, loss_cost);
    return cost >= FX_ROOM_TAKEN || keep(layout, &trial, style, error);
}

static int most_urgent_first(const void *a, const void *b, void *urgency)
{
    double one = ((double *)urgency)[*(const int *)a], other = ((double *)urgency)[*(const int *)b];
    return (one < other) - (one > other);
}

// Returns a new array with the indices of the marks that have labels and come into view, in the
// order in which they choose.
static GArray *list_wanted(const Layout *layout)
{
    const FxPlacer *placer = layout->placer;
    GArray *wanted = g_array_new(FALSE, FALSE, sizeof(int));
    for (int i = 0; i < (int)placer->plot->marks->len; i++) {
        const FxMark *mark = fx_plot_mark(placer->plot, i);
        bool is_seen = placer->moments > 1 && fx_boxes_equal(placer->bounds, placer->plot->box);
        for (int moment = 0; moment < placer->moments && !is_seen; moment++)
            is_seen = fx_placer_sees(placer, fx_camera_see(&placer->cameras[moment], mark->at));
        if (*mark->label && !mark->is_hidden && is_seen)
            g_array_append_val(wanted, i);
    }
    g_array_sort_with_data(wanted, most_urgent_first, layout->urgency); // keeps equals in order
    return wanted;
}

// In a crowd, a long leader would be lost among the marks.
static int count_rings(const Layout *layout, guint rank)
{
    if (layout->lettering->is_sparse || rank < FOREMOST)
        return FX_ALL_RINGS;
    return rank < layout->placer->few / 2 ? 3 : 1;
}

static bool place_labels(Layout *layout, GError **error)
{
    const FxPlacer *placer = layout->placer;
    FxLettering *lettering = layout->lettering;
    g_autoptr(GArray) wanted = list_wanted(layout);
    lettering->is_sparse = wanted->len <= placer->few;
    int most_labels = layout->params->most_labels;
    double most_area = G_MAXDOUBLE;
    if (!lettering->is_sparse && most_labels == FX_ALL_LABELS) // a globe shows half at a time
        most_area = most_covered * fx_box_area(placer->bounds) * (placer->moments > 1 ? 2 : 1);
    guint annotations = lettering->labels->len;
    for (guint rank = 0; rank < MIN(wanted->len, MOST_TRIED); rank++) {
        if ((int)(lettering->labels->len - annotations) == most_labels ||
            (rank >= FOREMOST && layout->area > most_area))
            break;
        if (!place_label(layout, g_array_index(wanted, int, rank), count_rings(layout, rank),
                         error))
            return false;
    }
    lettering->wanted = (int)wanted->len;
    lettering->left_out = (int)(wanted->len + annotations - lettering->labels->len);
    return true;
}

static void clear_label(gpointer label)
{
    fx_text_destroy(((FxLabel *)label)->words.text);
}

static FxLettering *lay_out(const FxPlot *plot, const FxLetteringParams *params, double *urgency,
                            double *cost, GError **error)
{
    const double least_legible = 9; // pixels
    g_autoptr(FxLettering) lettering = g_new(FxLettering, 1);
    *lettering = (FxLettering){.labels = g_array_new(FALSE, FALSE, sizeof(FxLabel)),
                               .ink = params->style.color,
                               .has_plates = plot->kind == FX_PLOT_RADAR,
                               .font_files = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(lettering->labels, clear_label);
    FxTextParams style = params->style, in_legend = params->style;
    if (style.font_size == 0) {
        double size = CLAMP(43 * pow(MAX(plot->marks->len, 1), -0.2), 18, 30);
        style.font_size = MAX(size * plot->pen, least_legible);
        in_legend.font_size = MAX(22 * plot->pen, least_legible);
    }
    if (!fx_legend_init(&lettering->legend, plot, in_legend, params->bounds, error))
        return NULL;
    g_auto(FxPlacer) placer = {0};
    fx_placer_init(&placer, plot, params, &lettering->legend, style.font_size);
    Layout layout = {.params = params, .placer = &placer, .lettering = lettering, .style = style};
    layout.urgency = urgency;
    if (!place_annotations(&layout, error) || !place_labels(&layout, error))
        return NULL;
    *cost = layout.cost;
    return g_steal_pointer(&lettering);
}

// The most important choose first. If there should be room for all, other orders are then tried, in
// which those that have fared worst go first; but none of those may leave a label out.
FxLettering *fx_lettering_create(const FxPlot *plot, const FxLetteringParams *params,
                                 GError **error)
{
    g_autofree double *urgency = g_new(double, plot->marks->len);
    for (guint i = 0; i < plot->marks->len; i++)
        urgency[i] = fx_plot_mark(plot, i)->importance;
    double least_cost, cost;
    FxLettering *best = lay_out(plot, params, urgency, &least_cost, error);
    if (!best || !best->is_sparse || best->wanted > params->most_labels)
        return best;
    for (guint i = 0; i < plot->marks->len; i++)
        urgency[i] = fx_plot_mark(plot, i)->is_hub ? G_MAXDOUBLE : 0;
    int orders = params->motion ? ORDERS / 4 : ORDERS;
    for (int order = 0; order < orders && least_cost > 1 + 0.1 * best->wanted; order++) {
        g_autoptr(FxLettering) other = lay_out(plot, params, urgency, &cost, NULL);
        if (other && other->left_out == 0 && (best->left_out > 0 || cost < least_cost)) {
            fx_lettering_destroy(best);
            best = g_steal_pointer(&other);
            least_cost = cost;
        }
    }
    return best;
}

void fx_lettering_destroy(FxLettering *lettering)
{
    if (!lettering)
        return;
    g_array_unref(lettering->labels);
    g_ptr_array_unref(lettering->font_files);
    fx_legend_clear(&lettering->legend);
    g_free(lettering);
}
