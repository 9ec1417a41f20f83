#include "scene/places.h"

#include "base/names.h"
#include "base/routes.h"
#include "base/suggest.h"
#include "scene/diagram_layer.h"

#include <string.h>

bool fx_may_name_place(const char *value)
{
    return value && *value &&
           !g_regex_match_simple("^[-+.\\d%px]*[,;][-+.\\d%px,; ]*$", value, G_REGEX_RAW, 0);
}

bool fx_layer_offers_places(const FxLayer *layer)
{
    return layer->places || (layer->image && fx_image_drawing(layer->image));
}

const FxPlaces *fx_layer_places(FxLayer *layer, FxAssets *assets, GError **error)
{
    if (layer->places)
        return layer->places;
    g_autoptr(FxDiagram) diagram = fx_assets_diagram(assets, layer->image, error);
    if (diagram)
        layer->places = fx_diagram_places_in(diagram, layer);
    else
        g_prefix_error(error, "%s: ", layer->subject);
    return layer->places;
}

// What some words stand for: a box, and for edges a line too.
typedef struct {
    FxBox box;
    FxLine *line;
    const FxLayer *layer; // that has it
    char *words;          // that it has there
} Spot;

static void clear_spot(Spot *spot)
{
    g_clear_pointer(&spot->line, g_array_unref);
    g_free(spot->words);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Spot, clear_spot)

static FxLine *follow(const FxPlaces *places, const char *words, GError **error)
{
    g_autoptr(GArray) legs = fx_places_find_route(places, words, error);
    FxLine *line = legs && legs->len > 0 ? fx_line_create() : NULL;
    for (guint i = 0; line && i < legs->len; i++)
        fx_leg_append(places, g_array_index(legs, FxLeg, i), line);
    return line;
}

// Fails without an error if the words are simply unknown here.
static bool find_in(const FxPlaces *places, const char *words, Spot *spot, GError **error)
{
    g_autoptr(GArray) indices = fx_places_match(places, words);
    if (indices->len > 1 && !strchr(words, '*'))
        return fx_places_refuse_ambiguous(places, indices, words, error);
    for (guint i = 0; i < indices->len; i++) {
        FxBox box = fx_place_at(places, g_array_index(indices, int, i))->box;
        spot->box = i ? fx_box_union(spot->box, box) : box;
    }
    if (indices->len > 0) {
        spot->line = places->trace ? places->trace(places, words) : NULL;
        return true;
    }
    bool has_arrow = fx_words_have_arrow(words);
    spot->line = follow(places, words, has_arrow ? error : NULL);
    if (!spot->line && !has_arrow && places->trace)
        spot->line = places->trace(places, words);
    if (spot->line)
        spot->box = fx_line_bounds(spot->line);
    return spot->line ||
           (!has_arrow && places->locate && places->locate(places, words, &spot->box, error));
}

static const char *name_of(const FxLayer *layer)
{
    return layer->id ? layer->id : fx_layer_kind_name(layer);
}

// Returns the layers that offer places, and with `prefix` only those of that id or else that kind.
static GPtrArray *list_offering(FxSites sites, const char *prefix)
{
    GPtrArray *layers = g_ptr_array_new();
    for (int by_kind = 0; by_kind <= 1 && layers->len == 0; by_kind++) {
        for (int i = 0; i < sites.count; i++) {
            FxLayer *layer = sites.layers[i];
            if (layer && fx_layer_offers_places(layer) &&
                (!prefix ||
                 fx_names_match(prefix, by_kind ? fx_layer_kind_name(layer) : name_of(layer))))
                g_ptr_array_add(layers, layer);
        }
    }
    return layers;
}

static bool find_among(FxSites sites, const GPtrArray *layers, const char *words, Spot *spot,
                       GError **error)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new();
    g_autoptr(GString) finders = g_string_new(NULL);
    g_autoptr(GError) fault = NULL;
    int found = 0;
    for (guint i = 0; i < layers->len; i++) {
        const FxPlaces *places = fx_layer_places(layers->pdata[i], sites.assets, error);
        if (!places)
            return false;
        g_ptr_array_add(lists, (FxPlaces *)places);
        g_auto(Spot) other = {0};
        if (!find_in(places, words, found ? &other : spot, fault ? NULL : &fault))
            continue;
        if (!found) {
            spot->layer = layers->pdata[i];
            spot->words = g_strdup(words);
        }
        g_string_append_printf(finders, "%s'%s@%s'", found++ ? ", " : "", name_of(layers->pdata[i]),
                               words);
    }
    if (found > 1)
        return fx_refuse(error,
                         "'%s' is ambiguous, since several layers have it; with an id for each, "
                         "write one of: %s",
                         words, finders->str);
    if (found == 0 && fault)
        g_propagate_error(error, g_steal_pointer(&fault));
    else if (found == 0)
        fx_places_refuse_unknown((const FxPlaces **)lists->pdata, (int)lists->len, words, error);
    return found == 1;
}

static bool refuse_prefix(const GPtrArray *layers, const char *prefix, GError **error)
{
    g_autofree const char **known = g_new0(const char *, layers->len + 1);
    for (guint i = 0; i < layers->len; i++)
        known[i] = name_of(layers->pdata[i]);
    return fx_refuse_unknown(error, "layer with places", prefix, known, NULL);
}

static bool find(FxSites sites, const char *typed, Spot *spot, GError **error)
{
    g_autofree char *words = fx_name_tidy(typed);
    g_autoptr(GPtrArray) all = list_offering(sites, NULL);
    if (all->len == 0)
        return fx_refuse(error,
                         "'%s' is not a list of pixels or percentages, like 40,25%%, and no layer "
                         "here has places to name",
                         words);
    const char *at = strchr(words, '@');
    if (!at)
        return find_among(sites, all, words, spot, error);
    g_autofree char *prefix = g_strchomp(g_strndup(words, at - words));
    g_autoptr(GPtrArray) named = list_offering(sites, prefix);
    if (named->len > 0)
        return find_among(sites, named, at + 1 + (at[1] == ' '), spot, error);
    // A name may have an @ of its own.
    return find_among(sites, all, words, spot, NULL) || refuse_prefix(all, prefix, error);
}

bool fx_sites_find_box(FxSites sites, const char *words, FxBox *box, GError **error)
{
    g_auto(Spot) whole = {0};
    bool is_list = strchr(words, ';') != NULL;
    if (find(sites, words, &whole, is_list ? NULL : error)) {
        *box = whole.box;
        return true;
    }
    g_auto(GStrv) items = g_strsplit(words, ";", -1);
    for (int i = 0; is_list && items[i]; i++) {
        g_auto(Spot) spot = {0};
        if (!find(sites, items[i], &spot, error))
            return false;
        *box = i ? fx_box_union(*box, spot.box) : spot.box;
    }
    return is_list;
}

bool fx_sites_trace(FxSites sites, const char *words, FxLine *line, GError **error)
{
    g_auto(Spot) spot = {0};
    if (!find(sites, words, &spot, error))
        return false;
    if (spot.line)
        fx_line_append(line, spot.line);
    else
        fx_line_add(line, fx_box_centre(spot.box));
    return true;
}

const FxLayer *fx_sites_find_layer(FxSites sites, const char *words, char **own_words)
{
    g_auto(Spot) spot = {0};
    if (!find(sites, words, &spot, NULL))
        return NULL;
    *own_words = g_steal_pointer(&spot.words);
    return spot.layer;
}
