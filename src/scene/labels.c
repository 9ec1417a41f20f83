#include "scene/labels.h"

#include "scene/label_place.h"
#include "scene/mix.h"
#include "scene/picture_layer.h"

#include <string.h>

// One layer's label in one step.
typedef struct {
    FxLayer *text; // NULL if it has none there
    bool is_shown;
    FxBox mark;
    FxLabelPlace place;
} Tag;

// A layer that has a label in some step, and its tag in each.
typedef struct {
    int index;
    Tag *tags;
} Labelled;

static void clear_labelled(gpointer labelled)
{
    g_free(((Labelled *)labelled)->tags);
}

static bool has_label(const FxLayer *layer)
{
    return layer->label && layer->label[strspn(layer->label, " \t\r\n")];
}

static GArray *list_labelled(const FxJob *job)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(Labelled));
    g_array_set_clear_func(list, clear_labelled);
    for (int index = 0; index < job->layer_count; index++) {
        bool labelled = false;
        for (int i = 0; i < job->all_step_count; i++)
            labelled |= has_label(job->all_steps[i].layers[index]);
        if (labelled)
            g_array_append_vals(list, &(Labelled){index, g_new0(Tag, job->all_step_count)}, 1);
    }
    return list;
}

static bool look_alike(const FxLayer *a, const FxLayer *b)
{
    FxColor one = fx_label_color_of(a), other = fx_label_color_of(b);
    return g_strcmp0(a->label, b->label) == 0 && fx_colors_match(one, other) &&
           fx_colors_match(a->beneath.color, b->beneath.color);
}

// A label that counts has room for its longest number all along.
static bool steady_figures(Tag *tags, int count, GError **error)
{
    double width = 0;
    for (int i = 0; i < count; i++) {
        FxLayer *pair[] = {tags[i].text, tags[(i + 1) % count].text};
        for (int k = 0; k < 2 && pair[0] && pair[1] && fx_layers_count(pair[0], pair[1]); k++) {
            pair[k]->tabular = true;
            width = MAX(width, pair[k]->box.width);
        }
    }
    for (int i = 0; i < count; i++) {
        if (!tags[i].text || !tags[i].text->tabular)
            continue;
        tags[i].text->box.width = width;
        if (!fx_layer_set_text_again(tags[i].text, 0, error))
            return false;
    }
    return true;
}

static bool set_words(const FxLabelStyle *style, const Labelled *labelled, GError **error)
{
    const FxJob *job = style->job;
    for (int i = 0; i < job->all_step_count; i++) {
        const FxLayer *parent = job->all_steps[i].layers[labelled->index];
        Tag *tag = &labelled->tags[i];
        *tag = (Tag){0};
        if (!has_label(parent))
            continue;
        bool is_unchanged = i > 0 && !fx_label_style_changes(style, i + 1) &&
                            look_alike(parent, job->all_steps[i - 1].layers[labelled->index]);
        tag->text = is_unchanged ? tag[-1].text : fx_label_build_text(style, parent, i + 1, error);
        if (!tag->text)
            return false;
    }
    return steady_figures(labelled->tags, job->all_step_count, error);
}

// Returns whether any of them lies on a layer.
static bool place_step(const FxJob *job, int step, const GArray *list)
{
    g_autoptr(FxLabelRoom) room = fx_label_room_create(job, &job->all_steps[step]);
    bool any_on_layer = false;
    for (guint i = 0; i < list->len; i++) {
        const Labelled *labelled = &g_array_index(list, Labelled, i);
        Tag *tag = &labelled->tags[step];
        tag->mark = fx_label_room_mark(room, labelled->index);
        tag->is_shown = tag->text && fx_label_room_shows(room, labelled->index);
        if (!tag->is_shown)
            continue;
        tag->place = fx_label_room_take(
            room, labelled->index, tag->text->box.width, tag->text->box.height,
            fx_text_font_size(tag->text->text) / 2, step > 0 ? tag[-1].place.side : 0);
        any_on_layer |= tag->place.lies_on_layer;
    }
    return any_on_layer;
}

// Labels look alike: if one needs a plate, they all get one.
static bool lay_out(FxLabelStyle *style, const GArray *list, GError **error)
{
    const FxJob *job = style->job;
    for (guint i = 0; i < list->len; i++)
        if (!set_words(style, &g_array_index(list, Labelled, i), error))
            return false;
    bool needs_plates = false;
    for (int step = 0; step < job->all_step_count; step++)
        needs_plates |= place_step(job, step, list);
    if (style->has_plates || !needs_plates)
        return true;
    style->has_plates = true;
    return lay_out(style, list, error);
}

// The tag of the nearest step, from `step` on, in which the label is shown; NULL if there is none.
static const Tag *next_shown(const FxJob *job, const Labelled *labelled, int step)
{
    int count = job->all_step_count;
    for (int away = 0; away < count; away++) {
        const Tag *later = &labelled->tags[(step + away) % count];
        const Tag *earlier = &labelled->tags[(step + count - away) % count];
        if (later->is_shown || earlier->is_shown)
            return later->is_shown ? later : earlier;
    }
    return NULL;
}

static double carry(double at, double from, double from_length, double to, double to_length)
{
    return to + (at - from) * to_length / from_length;
}

// A copy of `like`, pinned to the point of the mark that `shown` has its label beside. Where the
// label is hidden, that still tells it where to fade from.
static FxLayer *pin(const FxJob *job, int step, const Labelled *labelled, const Tag *shown,
                    const FxLayer *like)
{
    const Tag *tag = &labelled->tags[step];
    FxPoint on_mark = shown->place.on_mark;
    FxBox view = job->all_steps[step].view, from = shown->mark, to = tag->mark;
    double shrink = view.width / job->pass.size.width;
    FxLayer *layer = fx_layer_borrow(like);
    layer->index = job->layer_count;
    layer->is_pinned = true;
    layer->rides = job->all_steps[step].layers[labelled->index]->rides;
    layer->anchor =
        (FxPoint){view.x + shrink * carry(on_mark.x, from.x, from.width, to.x, to.width),
                  view.y + shrink * carry(on_mark.y, from.y, from.height, to.y, to.height)};
    layer->box = shown->place.box;
    layer->box.x -= on_mark.x;
    layer->box.y -= on_mark.y;
    layer->opacity = tag->is_shown;
    return layer;
}

static bool are_same(const FxLayer *a, const FxLayer *b)
{
    bool same = a->text == b->text && a->rides == b->rides && a->opacity == b->opacity &&
                a->anchor.x == b->anchor.x && a->anchor.y == b->anchor.y && a->box.x == b->box.x &&
                a->box.y == b->box.y;
    for (int i = 0; same && i < a->param_count; i++)
        same = fx_arguments_equal(&a->params[i], &a->arguments[i], &b->arguments[i]);
    return same;
}

// Takes `layer`, and makes it the job's next in that step.
static void add_to_step(FxJob *job, int index, FxLayer *layer)
{
    FxStep *step = &job->all_steps[index];
    step->layers = g_renew(FxLayer *, step->layers, job->layer_count + 1);
    FxLayer *before = index > 0 ? step[-1].layers[job->layer_count] : NULL;
    bool is_unchanged = before && are_same(before, layer);
    step->layers[job->layer_count] = is_unchanged ? before : layer;
    if (is_unchanged)
        fx_layer_destroy(layer);
    else
        g_ptr_array_add(job->built, layer);
}

static void set_point(FxLayer *layer, const char *name, double x, double y)
{
    FxValue *value =
        &layer->arguments[fx_param_find(layer->params, layer->param_count, name)].value;
    value->items[0].amount = x;
    value->items[1].amount = y;
}

static bool add_leader(const FxLabelStyle *style, const Labelled *labelled, GError **error)
{
    FxJob *job = style->job;
    bool is_needed = false;
    for (int step = 0; step < job->all_step_count; step++)
        is_needed |= labelled->tags[step].place.needs_leader;
    const FxLayer *like = NULL, *text = NULL;
    for (int step = 0; is_needed && step < job->all_step_count; step++) {
        const Tag *tag = &labelled->tags[step], *shown = next_shown(job, labelled, step);
        if (shown->text != text)
            like = fx_label_build_leader(style, shown->text, error);
        text = shown->text;
        if (!like)
            return false;
        FxLayer *leader = pin(job, step, labelled, shown, like);
        const FxLabelPlace *place = &shown->place;
        set_point(leader, "from", place->on_label.x - place->on_mark.x,
                  place->on_label.y - place->on_mark.y);
        set_point(leader, "to", 0, 0);
        leader->opacity = tag->is_shown && place->needs_leader;
        add_to_step(job, step, leader);
    }
    job->layer_count += is_needed;
    return true;
}

static void add_words(FxJob *job, const Labelled *labelled)
{
    if (!next_shown(job, labelled, 0)) {
        fx_notes_add(job->notes, "layer %d is never in view, and so nor is its label",
                     labelled->index + 1);
        return;
    }
    for (int step = 0; step < job->all_step_count; step++) {
        const Tag *shown = next_shown(job, labelled, step);
        add_to_step(job, step, pin(job, step, labelled, shown, shown->text));
    }
    job->layer_count++;
}

bool fx_labels_add(FxLabelStyle style, GError **error)
{
    FxJob *job = style.job;
    g_autoptr(GArray) list = list_labelled(job);
    if (list->len == 0)
        return true;
    style.has_plates = fx_job_is_transparent(job) && job->delivery.matte.a == 0;
    if (!lay_out(&style, list, error))
        return false;
    for (guint i = 0; i < list->len; i++)
        if (!add_leader(&style, &g_array_index(list, Labelled, i), error))
            return false;
    for (guint i = 0; i < list->len; i++)
        add_words(job, &g_array_index(list, Labelled, i));
    return true;
}
