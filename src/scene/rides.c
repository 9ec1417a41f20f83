#include "scene/rides.h"

#include "scene/kinds.h"

#include <string.h>

static void add_ride(FxLayerBuilder *builder, const char *words, FxRide ride)
{
    FxLayer *layer = builder->layer;
    g_autofree char *own_words = NULL;
    const FxLayer *carrier = fx_sites_find_layer(builder->sites, words, &own_words);
    if (!carrier || !carrier->kind || !carrier->kind->find_spot ||
        !carrier->kind->find_spot(carrier, own_words, &ride))
        return;
    ride.carrier = carrier->index;
    if (!layer->rides)
        layer->rides = g_array_new(FALSE, FALSE, sizeof(FxRide));
    g_array_append_val(layer->rides, ride);
    builder->job->has_rides = true;
}

void fx_rides_find(FxLayerBuilder *builder)
{
    const FxLayer *layer = builder->layer;
    const FxOptions *options = &builder->options;
    const FxSetting *sized = FX_SETTING_OF(options, box), *centred = FX_SETTING_OF(options, at);
    bool is_centred =
        centred && (!sized || sized->step <= centred->step || options->box.count == 2);
    const char *place = is_centred ? options->at.place : options->box.place;
    if (place)
        add_ride(builder, place, (FxRide){.param = -1, .rest = fx_box_centre(layer->box)});
    for (int param = 0; param < layer->param_count; param++) {
        const FxValue *value = &layer->arguments[param].value;
        if (!fx_param_holds_points(&layer->params[param]) || !fx_may_name_place(value->text))
            continue;
        g_auto(GStrv) items = g_strsplit(value->text, ";", -1);
        for (int i = 0; items[i] && 2 * (int)g_strv_length(items) == value->count; i++) {
            const FxLength *point = &value->items[2 * i];
            add_ride(builder, items[i],
                     (FxRide){.param = param,
                              .item = 2 * i,
                              .rest = {point[0].amount, point[1].amount}});
        }
    }
}

FxLayer *fx_layer_carry(const FxJob *job, const FxStep *step, int index, const FxPass *pass,
                        const FxMoment *moment)
{
    const GArray *rides = step->layers[index]->rides;
    if (!rides)
        return NULL;
    FxLayer *layer = fx_layer_borrow(step->layers[index]);
    FxPoint anchor = layer->anchor;
    double seen = 1;
    for (guint i = 0; i < rides->len; i++) {
        const FxRide *ride = &g_array_index(rides, FxRide, i);
        const FxLayer *carrier = step->layers[ride->carrier];
        FxPoint point;
        double opacity = carrier->kind->follow_spot(job, carrier, ride, pass, moment, &point);
        seen = MIN(seen, opacity);
        if (layer->is_pinned) { // a label, whose rides are those of what it names
            layer->anchor =
                (FxPoint){anchor.x + point.x - ride->rest.x, anchor.y + point.y - ride->rest.y};
        } else if (ride->param < 0) {
            layer->box.x += point.x - ride->rest.x;
            layer->box.y += point.y - ride->rest.y;
        } else {
            layer->arguments[ride->param].value.items[ride->item].amount = point.x;
            layer->arguments[ride->param].value.items[ride->item + 1].amount = point.y;
        }
    }
    layer->opacity *= seen;
    return layer;
}
