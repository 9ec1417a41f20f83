#include "base/routes.h"

#include "base/names.h"

#include <string.h>

static const char arrow[] = "(<?-+>|[–—]>|→)";

enum { MOST_COMMAS_IN_ITEM = 8 };

// Adds what one item of a list picks to `picked`.
typedef bool (*PickFn)(const FxPlaces *places, const char *item, GArray *picked, GError **error);

bool fx_words_have_arrow(const char *words)
{
    return g_regex_match_simple(arrow, words, 0, 0);
}

// Names may hold commas, so an item is as few of the pieces as make sense. Returns how many, or 0.
static int pick_item(const FxPlaces *places, GStrv pieces, PickFn pick, GArray *picked,
                     GError **error)
{
    g_autoptr(GString) item = g_string_new(NULL);
    g_autoptr(GError) first_fault = NULL;
    guint before = picked->len;
    for (int i = 0; pieces[i] && i <= MOST_COMMAS_IN_ITEM; i++) {
        g_string_append_printf(item, "%s%s", i ? "," : "", pieces[i]);
        g_autofree char *tidy = fx_name_tidy(item->str);
        if (!*tidy || pick(places, tidy, picked, i ? NULL : &first_fault))
            return i + 1;
        g_array_set_size(picked, before);
    }
    g_propagate_error(error, g_steal_pointer(&first_fault));
    return 0;
}

static GArray *pick_list(const FxPlaces *places, const char *words, PickFn pick, guint size,
                         GError **error)
{
    g_autoptr(GArray) picked = g_array_new(FALSE, FALSE, size);
    g_autofree char *whole = fx_name_tidy(words);
    if (strchr(whole, ',') && pick(places, whole, picked, NULL))
        return g_steal_pointer(&picked);
    g_array_set_size(picked, 0);
    g_auto(GStrv) pieces = g_strsplit(whole, ",", -1);
    for (GStrv next = pieces; *next;) {
        int taken = pick_item(places, next, pick, picked, error);
        if (taken == 0)
            return NULL;
        next += taken;
    }
    return g_steal_pointer(&picked);
}

static bool pick_places(const FxPlaces *places, const char *item, GArray *picked, GError **error)
{
    g_autoptr(GArray) indices = fx_places_match(places, item);
    if (indices->len == 0)
        return fx_places_refuse_unknown(&places, 1, item, error);
    if (indices->len > 1 && !strchr(item, '*'))
        return fx_places_refuse_ambiguous(places, indices, item, error);
    g_array_append_vals(picked, indices->data, indices->len);
    return true;
}

GArray *fx_places_pick(const FxPlaces *places, const char *words, GError **error)
{
    return pick_list(places, words, pick_places, sizeof(int), error);
}

int fx_leg_end(const FxPlaces *places, FxLeg leg, bool last)
{
    const FxEdge *edge = fx_edge_at(places, leg.edge);
    return last != leg.backwards ? edge->to : edge->from;
}

void fx_leg_append(const FxPlaces *places, FxLeg leg, FxLine *line)
{
    g_autoptr(FxLine) points = g_array_copy(fx_edge_at(places, leg.edge)->points);
    if (leg.backwards)
        fx_line_reverse(points);
    fx_line_append(line, points);
}

// One side of an arrow.
typedef struct {
    const char *words;
    bool is_any;    // a loose end too
    GArray *places; // those that the words suit
} Stop;

static void clear_stop(Stop *stop)
{
    g_clear_pointer(&stop->places, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stop, clear_stop)

static bool find_stop(const FxPlaces *places, const char *words, Stop *stop, GError **error)
{
    *stop = (Stop){.words = words,
                   .is_any = g_str_equal(words, "*"),
                   .places = fx_places_match(places, words)};
    if (!*words)
        return fx_refuse(error, "an arrow needs a name on each side, or * for any");
    return stop->is_any || stop->places->len > 0 ||
           fx_places_refuse_unknown(&places, 1, words, error);
}

static bool holds(const GArray *indices, int index)
{
    for (guint i = 0; i < indices->len; i++)
        if (g_array_index(indices, int, i) == index)
            return true;
    return false;
}

static GArray *list_legs(const FxPlaces *places, const Stop *from, const Stop *to)
{
    GArray *legs = g_array_new(FALSE, FALSE, sizeof(FxLeg));
    for (int i = 0; i < (int)places->edges->len; i++) {
        for (int way = 0; way <= fx_edge_at(places, i)->both_ways; way++) {
            FxLeg leg = {.edge = i, .backwards = way};
            if ((from->is_any || holds(from->places, fx_leg_end(places, leg, false))) &&
                (to->is_any || holds(to->places, fx_leg_end(places, leg, true)))) {
                g_array_append_val(legs, leg);
                break;
            }
        }
    }
    return legs;
}

// A name that several places have is clear enough if only one of them has such an edge.
static bool check_clear(const FxPlaces *places, const GArray *legs, const Stop *stop, bool last,
                        GError **error)
{
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < legs->len && !strchr(stop->words, '*'); i++) {
        int end = fx_leg_end(places, g_array_index(legs, FxLeg, i), last);
        if (!holds(ends, end))
            g_array_append_val(ends, end);
    }
    return ends->len <= 1 || fx_places_refuse_ambiguous(places, ends, stop->words, error);
}

static bool refuse_unjoined(const FxPlaces *places, const Stop *from, const Stop *to,
                            GError **error)
{
    enum { MOST_LISTED = 8 };
    g_autoptr(GArray) back = list_legs(places, to, from);
    if (back->len > 0)
        return fx_refuse(error, "no edge runs from '%s' to '%s'; did you mean '%s->%s'?",
                         from->words, to->words, to->words, from->words);
    g_autoptr(GArray) out = list_legs(places, from, &(Stop){.is_any = true});
    g_autoptr(GString) ends = g_string_new(NULL);
    for (guint i = 0; i < MIN(out->len, MOST_LISTED) && !from->is_any; i++) {
        int end = fx_leg_end(places, g_array_index(out, FxLeg, i), true);
        g_autofree char *title = end < 0 ? NULL : fx_place_title(fx_place_at(places, end));
        if (title)
            g_string_append_printf(ends, "%s'%s'", ends->len ? ", " : "; it leads to ", title);
    }
    return fx_refuse(error, "no edge runs from '%s' to '%s'%s", from->words, to->words, ends->str);
}

// Of the legs that could follow a journey, leaves only the one that does.
static void keep_next(const FxPlaces *places, GArray *legs, const GArray *journey)
{
    FxLeg chosen = g_array_index(legs, FxLeg, 0);
    int best = -1;
    for (guint i = 0; journey->len > 0 && i < legs->len; i++) {
        FxLeg leg = g_array_index(legs, FxLeg, i);
        FxLeg before = g_array_index(journey, FxLeg, journey->len - 1);
        bool goes_on = fx_leg_end(places, leg, false) == fx_leg_end(places, before, true);
        int merit = 2 * goes_on + (leg.edge > before.edge);
        if (merit > best)
            chosen = leg;
        best = MAX(best, merit);
    }
    g_array_set_size(legs, 0);
    g_array_append_val(legs, chosen);
}

static bool pick_arrow(const FxPlaces *places, GStrv sides, bool is_journey, GArray *picked,
                       GError **error)
{
    g_auto(Stop) from = {0}, to = {0};
    if (!find_stop(places, sides[0], &from, error) || !find_stop(places, sides[1], &to, error))
        return false;
    g_autoptr(GArray) legs = list_legs(places, &from, &to);
    if (legs->len == 0)
        return refuse_unjoined(places, &from, &to, error);
    if (!check_clear(places, legs, &from, false, error) ||
        !check_clear(places, legs, &to, true, error))
        return false;
    if (is_journey && !from.is_any && !to.is_any)
        keep_next(places, legs, picked);
    g_array_append_vals(picked, legs->data, legs->len);
    return true;
}

static bool has_id(const FxPlaces *places, guint edge, const char *words)
{
    return *words == '#' && g_strcmp0(fx_edge_at(places, edge)->id, words + 1) == 0;
}

static bool is_id(const FxPlaces *places, const char *words)
{
    for (guint i = 0; i < places->edges->len; i++)
        if (has_id(places, i, words))
            return true;
    return false;
}

// A name or an id may hold an arrow of its own.
static GStrv split_at_arrows(const FxPlaces *places, const char *item)
{
    enum { MOST_ARROWS_IN_NAME = 4 };
    g_auto(GStrv) parts = g_regex_split_simple(arrow, item, 0, 0); // the odd ones are the arrows
    int count = (int)g_strv_length(parts);
    g_autoptr(GStrvBuilder) sides = g_strv_builder_new();
    for (int first = 0, last; first < count; first = last + 2) {
        g_autoptr(GString) joined = g_string_new(parts[first]);
        g_autofree char *side = fx_name_tidy(joined->str);
        last = first;
        for (int end = first + 2; end < count && end <= first + 2 * MOST_ARROWS_IN_NAME; end += 2) {
            g_string_append_printf(joined, "%s%s", parts[end - 1], parts[end]);
            g_autofree char *longer = fx_name_tidy(joined->str);
            g_autoptr(GArray) named = fx_places_match(places, longer);
            if (is_id(places, longer) ||
                (named->len > 0 && !strchr(longer, '*') && end - first + 1 < count)) {
                g_free(side);
                side = g_steal_pointer(&longer);
                last = end;
            }
        }
        g_strv_builder_add(sides, side);
    }
    return g_strv_builder_end(sides);
}

static bool pick_chain(const FxPlaces *places, const char *item, bool is_journey, GArray *picked,
                       GError **error)
{
    g_auto(GStrv) sides = split_at_arrows(places, item);
    for (GStrv side = sides; *side; side++) {
        for (guint i = 0; i < places->edges->len; i++) // a group's id is that of all its lines
            if (has_id(places, i, *side))
                g_array_append_vals(picked, &(FxLeg){.edge = (int)i}, 1);
        if (is_id(places, *side))
            continue;
        if (side[1] && !is_id(places, side[1]) &&
            !pick_arrow(places, side, is_journey, picked, error))
            return false;
        g_autoptr(GArray) named = fx_places_match(places, *side);
        if (named->len == 0 && side > sides && is_id(places, side[-1]))
            return fx_places_refuse_unknown(&places, 1, *side, error);
        if (!side[1] && side == sides)
            return fx_refuse(error, "'%s' is no edge; write FROM->TO, or # and the id of a line",
                             *side);
    }
    return true;
}

static bool pick_edges(const FxPlaces *places, const char *item, GArray *picked, GError **error)
{
    if (fx_words_have_arrow(item) || is_id(places, item))
        return pick_chain(places, item, false, picked, error);
    bool is_any = g_str_equal(item, "*");
    g_autoptr(GArray) named = g_array_new(FALSE, FALSE, sizeof(int));
    if (!is_any && !pick_places(places, item, named, error))
        return false;
    guint before = picked->len;
    for (int i = 0; i < (int)places->edges->len; i++)
        if (is_any || holds(named, fx_edge_at(places, i)->from) ||
            holds(named, fx_edge_at(places, i)->to))
            g_array_append_vals(picked, &(FxLeg){.edge = i}, 1);
    return picked->len > before || fx_refuse(error, "no edge leads to or from '%s'", item);
}

GArray *fx_places_pick_edges(const FxPlaces *places, const char *words, GError **error)
{
    return pick_list(places, words, pick_edges, sizeof(FxLeg), error);
}

static bool pick_journey(const FxPlaces *places, const char *item, GArray *picked, GError **error)
{
    return pick_chain(places, item, true, picked, error);
}

GArray *fx_places_find_route(const FxPlaces *places, const char *words, GError **error)
{
    return pick_list(places, words, pick_journey, sizeof(FxLeg), error);
}
