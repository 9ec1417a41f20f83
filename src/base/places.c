#include "base/places.h"

#include "base/names.h"
#include "base/suggest.h"

#include <string.h>

enum { MOST_LISTED = 12 };

static void clear_place(gpointer data)
{
    FxPlace *place = data;
    g_free(place->name);
    g_free(place->id);
    g_strfreev(place->aliases);
}

static void clear_edge(gpointer data)
{
    FxEdge *edge = data;
    g_free(edge->id);
    g_array_unref(edge->points);
}

FxPlaces *fx_places_create(void)
{
    FxPlaces *places = g_new0(FxPlaces, 1);
    places->places = g_array_new(FALSE, FALSE, sizeof(FxPlace));
    g_array_set_clear_func(places->places, clear_place);
    places->edges = g_array_new(FALSE, FALSE, sizeof(FxEdge));
    g_array_set_clear_func(places->edges, clear_edge);
    places->keys = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    return places;
}

void fx_places_destroy(FxPlaces *places)
{
    if (!places)
        return;
    if (places->destroy_data)
        places->destroy_data(places->data);
    g_array_unref(places->places);
    g_array_unref(places->edges);
    g_ptr_array_unref(places->keys);
    g_free(places);
}

int fx_places_add(FxPlaces *places, FxPlace place)
{
    guint aliases = place.aliases ? g_strv_length(place.aliases) : 0;
    GStrv keys = g_new0(char *, aliases + 2);
    for (guint i = 0; i <= aliases; i++)
        keys[i] = fx_name_fold(i ? place.aliases[i - 1] : place.name);
    g_ptr_array_add(places->keys, keys);
    g_array_append_val(places->places, place);
    return (int)places->places->len - 1;
}

int fx_places_add_edge(FxPlaces *places, FxEdge edge)
{
    g_array_append_val(places->edges, edge);
    return (int)places->edges->len - 1;
}

// From the best match to the worst.
typedef enum { BY_ID, AS_TYPED, BY_NAME, BY_ALIAS, BY_PATTERN, NOT_AT_ALL } Match;

static Match rate(const FxPlace *place, const char *const *keys, const char *typed, const char *key)
{
    if (*typed == '#' && g_strcmp0(typed + 1, place->id) == 0)
        return BY_ID;
    if (g_str_equal(typed, place->name))
        return AS_TYPED;
    if (g_str_equal(key, keys[0]))
        return BY_NAME;
    if (g_strv_contains(keys + 1, key))
        return BY_ALIAS;
    return strchr(key, '*') && g_pattern_match_simple(key, keys[0]) ? BY_PATTERN : NOT_AT_ALL;
}

GArray *fx_places_match(const FxPlaces *places, const char *words)
{
    g_autofree char *typed = fx_name_tidy(words), *key = fx_name_fold(words);
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(int));
    Match best = BY_PATTERN;
    for (int i = 0; *key && i < (int)places->places->len; i++) {
        Match match = rate(fx_place_at(places, i), places->keys->pdata[i], typed, key);
        if (match < best)
            g_array_set_size(indices, 0);
        if (match <= best)
            g_array_append_val(indices, i);
        best = MIN(best, match);
    }
    return indices;
}

char *fx_place_title(const FxPlace *place)
{
    return *place->name || !place->id ? g_strdup(place->name) : g_strconcat("#", place->id, NULL);
}

static char *join_some(GPtrArray *items)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(items->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)items->pdata[i]);
    if (items->len > MOST_LISTED)
        g_string_append_printf(list, " and %u more", items->len - MOST_LISTED);
    return g_string_free(list, FALSE);
}

// The place that the key is a slip for, or else the one with the shortest name that holds it.
static const FxPlace *find_nearest(const FxPlaces *places, const char *key)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (guint i = 0; i < places->keys->len; i++)
        for (GStrv each = places->keys->pdata[i]; *each; each++)
            if (**each)
                g_ptr_array_add(known, *each);
    const char *slip = fx_suggest(key, (const char *const *)known->pdata);
    const FxPlace *nearest = NULL;
    for (guint i = 0; *key && i < places->keys->len; i++) {
        const char *const *keys = places->keys->pdata[i];
        const FxPlace *place = fx_place_at(places, i);
        bool is_near = slip ? g_strv_contains(keys, slip) : strstr(keys[0], key) != NULL;
        if (is_near && *place->name && (!nearest || strlen(place->name) < strlen(nearest->name)))
            nearest = place;
    }
    return nearest;
}

bool fx_places_refuse_unknown(const FxPlaces *const *lists, int count, const char *words,
                              GError **error)
{
    g_autofree char *typed = fx_name_tidy(words), *key = fx_name_fold(words);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    const FxPlace *nearest = NULL;
    for (const FxPlaces *const *list = lists; list < lists + count; list++) {
        nearest = nearest ? nearest : find_nearest(*list, key);
        for (guint i = 0; i < (*list)->places->len; i++)
            if (*fx_place_at(*list, i)->name)
                g_ptr_array_add(names, g_strdup_printf("'%s'", fx_place_at(*list, i)->name));
    }
    if (names->len == 0)
        return fx_refuse(error, "unknown place '%s'; nothing here has a name", typed);
    g_autofree char *all = join_some(names);
    if (nearest)
        return fx_refuse(error, "unknown place '%s'; did you mean '%s'? There are %s", typed,
                         nearest->name, all);
    return fx_refuse(error, "unknown place '%s'; there are %s", typed, all);
}

bool fx_places_refuse_ambiguous(const FxPlaces *places, const GArray *indices, const char *words,
                                GError **error)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < indices->len; i++) {
        const FxPlace *place = fx_place_at(places, g_array_index(indices, int, i));
        FxPoint centre = fx_box_centre(place->box);
        g_ptr_array_add(items,
                        g_strdup_printf("%s%s%s'%s' at %.0f,%.0f%s", place->id ? "#" : "",
                                        place->id ? place->id : "", place->id ? " (" : "",
                                        place->name, centre.x, centre.y, place->id ? ")" : ""));
    }
    g_autofree char *typed = fx_name_tidy(words), *all = join_some(items);
    return fx_refuse(error, "'%s' is ambiguous; write one of: %s", typed, all);
}
