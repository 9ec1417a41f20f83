#include "cli/info_places.h"

#include "base/json.h"
#include "cli/report.h"
#include "scene/picture_layer.h"
#include "scene/places.h"
#include "scene/resolve.h"
#include "scene/view.h"

static json_t *json_pixels(double pixels)
{
    double rounded = round(pixels * 100) / 100;
    return rounded == floor(rounded) ? json_integer((json_int_t)rounded) : json_real(rounded);
}

static json_t *json_box(const FxJob *job, FxBox box)
{
    box = fx_view_show(job->steps->view, job->pass.size, box);
    return json_pack("[oooo]", json_pixels(box.x), json_pixels(box.y), json_pixels(box.width),
                     json_pixels(box.height));
}

static json_t *json_end(const FxPlaces *places, int index)
{
    return index == FX_LOOSE_END ? json_null()
                                 : fx_json_take_text(fx_place_title(fx_place_at(places, index)));
}

static json_t *json_line(const FxJob *job, const FxLine *line)
{
    json_t *points = json_array();
    for (guint i = 0; i < line->len; i++) {
        FxPoint point = fx_line_points(line)[i];
        FxBox at =
            fx_view_show(job->steps->view, job->pass.size, (FxBox){.x = point.x, .y = point.y});
        json_array_append_new(points, json_pack("[oo]", json_pixels(at.x), json_pixels(at.y)));
    }
    return points;
}

static void add_places(json_t *found, const FxJob *job, const FxPlaces *places)
{
    for (guint i = 0; i < places->places->len; i++) {
        const FxPlace *place = fx_place_at(places, i);
        json_array_append_new(
            json_object_get(found, "places"),
            json_pack("{so so so so}", "name", fx_json_take_text(fx_place_title(place)), "box",
                      json_box(job, place->box), "label",
                      place->label.width > 0 ? json_box(job, place->label) : json_null(), "id",
                      fx_json_text(place->id)));
    }
    for (guint i = 0; i < places->edges->len; i++) {
        const FxEdge *edge = fx_edge_at(places, i);
        json_array_append_new(json_object_get(found, "edges"),
                              json_pack("{so so so so}", "from", json_end(places, edge->from), "to",
                                        json_end(places, edge->to), "points",
                                        json_line(job, edge->points), "id",
                                        fx_json_text(edge->id)));
    }
}

// A theme, or a shader that still lacks its textures, can be outlined but not laid out. Words
// alone have no places, and need no fonts to be described.
static bool needs_survey(const FxJob *outline)
{
    for (const FxLayer *layer = outline->layers; layer < outline->layers + outline->layer_count;
         layer++)
        if (layer->effect ? layer->effect->built_in : layer->kind != &fx_kind_text)
            return true;
    return false;
}

json_t *fx_info_find_places(const FxJob *outline, const FxRequest *request, FxAssets *assets,
                            GError **error)
{
    g_autoptr(FxJob) job = needs_survey(outline) ? fx_job_survey(request, assets, error) : NULL;
    if (!job && needs_survey(outline))
        return NULL;
    FxSize size = (job ? job : outline)->pass.size;
    json_t *found =
        json_pack("{s[ii] s[] s[]}", "size", size.width, size.height, "places", "edges");
    for (int i = 0; job && i < job->layer_count; i++) {
        FxLayer *layer = job->steps->layers[i];
        if (!fx_layer_offers_places(layer))
            continue;
        const FxPlaces *places = fx_layer_places(layer, assets, error);
        if (!places) {
            json_decref(found);
            return NULL;
        }
        add_places(found, job, places);
    }
    return found;
}

static const char *text_of(const json_t *object, const char *key, const char *otherwise)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : otherwise;
}

void fx_info_print_places(const json_t *found)
{
    const json_t *size = json_object_get(found, "size"), *places = json_object_get(found, "places");
    const json_t *edges = json_object_get(found, "edges");
    if (json_array_size(places) > 0)
        printf("\nPlaces, with their boxes in the %dx%d frame:\n",
               (int)json_integer_value(json_array_get(size, 0)),
               (int)json_integer_value(json_array_get(size, 1)));
    for (size_t i = 0; i < json_array_size(places); i++) {
        const json_t *place = json_array_get(places, i);
        double x, y, width, height;
        json_unpack(json_object_get(place, "box"), "[FFFF]", &x, &y, &width, &height);
        g_autofree char *box = g_strdup_printf("%.0f,%.0f,%.0f,%.0f", x, y, width, height);
        const char *name = text_of(place, "name", ""), *id = text_of(place, "id", "");
        bool shows_id = *id && !(*name == '#' && g_str_equal(name + 1, id));
        fx_print_text("  %-20s %s%s%s\n", box, name, shows_id ? "  #" : "", shows_id ? id : "");
    }
    if (json_array_size(edges) > 0)
        printf("\nEdges:\n");
    for (size_t i = 0; i < json_array_size(edges); i++) {
        const json_t *edge = json_array_get(edges, i);
        const char *id = text_of(edge, "id", "");
        fx_print_text("  %s -> %s%s%s\n", text_of(edge, "from", "(loose)"),
                      text_of(edge, "to", "(loose)"), *id ? "  #" : "", id);
    }
}
