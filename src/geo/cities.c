// In data/cities.txt, a line that starts with '#' names a country, and one with '+' a state in it.
// Any other is a city there: its names, latitude, longitude and thousands of people, with a '*' for
// a capital. Names are divided by '|', and the first is the one that is shown.
#include "geo/cities.h"

#include "base/names.h"
#include "base/suggest.h"
#include "geo/data.h"

#include <pthread.h>
#include <string.h>

// How many times the size of the next a city must be, to be taken for the one that is meant. A
// capital or a metropolis is so well known that less will do.
enum { FAR_LARGER = 5, FAR_LARGER_IF_KNOWN = 3, METROPOLIS_THOUSANDS = 2000 };

typedef struct {
    FxCity city;
    const char *states, *countries; // their keys, each between two '|'
} Entry;

static struct {
    GPtrArray *entries; // largest first
    GHashTable *by_key; // arrays of entries, largest first
    GStringChunk *strings;
} gazetteer;

// "St. Louis" and "Saint-Louis" have one key.
static char *key_of(const char *name)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(name), ".-", ' ');
    static const char *const shortened[][2] = {{"st ", "saint"}, {"ft ", "fort"}, {"mt ", "mount"}};
    for (size_t i = 0; i < G_N_ELEMENTS(shortened); i++) {
        if (g_ascii_strncasecmp(spaced, shortened[i][0], 3) == 0) {
            g_autofree char *full = g_strconcat(shortened[i][1], spaced + 3, NULL);
            return key_of(full);
        }
    }
    char *key = fx_name_fold(spaced), *to = key;
    for (const char *from = key; *from; from++)
        if (!strchr(",'`-|", *from))
            *to++ = *from;
    *to = '\0';
    return key;
}

// Returns the first of the names, and points `keys` at the keys of all.
static const char *read_names(const char *text, const char **keys)
{
    g_auto(GStrv) names = g_strsplit(text, "|", -1);
    g_autoptr(GString) all = g_string_new("|");
    for (GStrv name = names; *name; name++) {
        g_autofree char *key = key_of(*name);
        g_string_append_printf(all, "%s|", key);
    }
    *keys = g_string_chunk_insert(gazetteer.strings, all->str);
    return g_string_chunk_insert(gazetteer.strings, *names ? *names : "");
}

static int largest_first(const void *a, const void *b)
{
    return (*(Entry *const *)b)->city.thousands - (*(Entry *const *)a)->city.thousands;
}

static void add_city(Entry where, const char *line)
{
    g_auto(GStrv) fields = g_strsplit(line, "\t", 4);
    Entry *entry = g_memdup2(&where, sizeof where);
    const char *keys;
    entry->city.name = read_names(fields[0], &keys);
    entry->city.position =
        (FxLonLat){.lat = g_ascii_strtod(fields[1], NULL), .lon = g_ascii_strtod(fields[2], NULL)};
    entry->city.thousands = (int)g_ascii_strtoll(fields[3], NULL, 10);
    entry->city.is_capital = strchr(fields[3], '*') != NULL;
    g_ptr_array_add(gazetteer.entries, entry);

    g_auto(GStrv) each = g_strsplit(keys, "|", -1);
    for (GStrv key = each; *key; key++) {
        if (!**key)
            continue;
        GPtrArray *namesakes = g_hash_table_lookup(gazetteer.by_key, *key);
        if (!namesakes) {
            namesakes = g_ptr_array_new();
            g_hash_table_insert(gazetteer.by_key, g_strdup(*key), namesakes);
        }
        if (!g_ptr_array_find(namesakes, entry, NULL))
            g_ptr_array_add(namesakes, entry);
        g_ptr_array_sort(namesakes, largest_first);
    }
}

static void read_gazetteer(void)
{
    gazetteer.entries = g_ptr_array_new();
    gazetteer.by_key = g_hash_table_new(g_str_hash, g_str_equal);
    gazetteer.strings = g_string_chunk_new(1 << 16);
    Entry where = {0};

    for (const char *at = fx_geo_cities_text; *at; at = strchr(at, '\n') + 1) {
        g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
        if (*line == '#') {
            where.city.country = read_names(line + 1, &where.countries);
        } else if (*line == '+') {
            const char *state = read_names(line + 1, &where.states);
            g_autofree char *area =
                g_strconcat(state, *state ? ", " : "", where.city.country, NULL);
            where.city.area = g_string_chunk_insert(gazetteer.strings, area);
        } else {
            add_city(where, line);
        }
    }
    g_ptr_array_sort(gazetteer.entries, largest_first);
}

static void load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_gazetteer);
}

static const GPtrArray *find_namesakes(const char *name)
{
    load();
    g_autofree char *key = key_of(name);
    return g_hash_table_lookup(gazetteer.by_key, key);
}

// What is sought among an entry's states or countries.
static char *needle_of(const char *name)
{
    g_autofree char *key = key_of(name ? name : "");
    return *key ? g_strconcat("|", key, "|", NULL) : g_strdup("");
}

enum { IN_STATE = 1, IN_COUNTRY = 2 };

// Keeps only the entries that lie in the area of that name. If none does, it keeps all and is
// false.
static bool narrow(GPtrArray *entries, const char *area, int kinds)
{
    g_autofree char *needle = needle_of(area);
    guint kept = 0;
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        if ((kinds & IN_STATE && strstr(entry->states, needle)) ||
            (kinds & IN_COUNTRY && strstr(entry->countries, needle)))
            entries->pdata[kept++] = entry;
    }
    if (kept > 0)
        g_ptr_array_set_size(entries, (int)kept);
    return kept > 0;
}

static char *list_cities(const GPtrArray *entries)
{
    enum { MOST = 8 };
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < MIN(entries->len, MOST); i++) {
        const FxCity *city = entries->pdata[i];
        g_string_append_printf(list, "%s%s, %s", i ? "; " : "", city->name, city->area);
    }
    return g_string_free(g_string_append(list, entries->len > MOST ? "; and more" : ""), FALSE);
}

static bool refuse_area(const GPtrArray *entries, const char *name, const char *area,
                        GError **error)
{
    g_autofree char *list = list_cities(entries);
    return fx_refuse(error, "no city '%s' is known in '%s', only: %s", name, area, list);
}

static bool refuse_name(const char *name, GError **error)
{
    if (!error) // the search for a near name is slow
        return false;
    g_autofree const char **known = g_new0(const char *, gazetteer.entries->len + 1);
    for (guint i = 0; i < gazetteer.entries->len; i++)
        known[i] = ((const FxCity *)gazetteer.entries->pdata[i])->name;
    const char *nearest = fx_suggest(name, known);
    if (nearest)
        return fx_refuse(error,
                         "unknown city '%s'; did you mean '%s'? If not, give its lat and lon", name,
                         nearest);
    return fx_refuse(error, "unknown city '%s'; give its lat and lon", name);
}

// Fills `entries` with the cities of that name, in any areas that follow it after commas.
static bool gather(const char *name, int most_areas, GPtrArray *entries, GError **error)
{
    const GPtrArray *namesakes = find_namesakes(name);
    if (namesakes) {
        g_ptr_array_extend(entries, (GPtrArray *)namesakes, NULL, NULL);
        return true;
    }
    const char *divider = strrchr(name, g_str_has_suffix(name, ")") ? '(' : ',');
    if (!divider || most_areas == 0)
        return refuse_name(name, error);
    g_autofree char *city = g_strstrip(g_strndup(name, divider - name));
    g_autofree char *area = g_strstrip(g_strndup(divider + 1, strcspn(divider + 1, ")")));
    if (!gather(city, most_areas - 1, entries, error))
        return false;
    return narrow(entries, area, IN_STATE | IN_COUNTRY) || refuse_area(entries, city, area, error);
}

// The source has a few cities twice.
static const FxCity *find_runner_up(const GPtrArray *entries)
{
    const double same_place = 0.1 * FX_DEGREE;
    FxVector first = fx_vector_of(((const FxCity *)entries->pdata[0])->position);
    for (guint i = 1; i < entries->len; i++) {
        const FxCity *city = entries->pdata[i];
        if (fx_vector_angle(first, fx_vector_of(city->position)) > same_place)
            return city;
    }
    return NULL;
}

// A state that is spelled in an unknown way is passed over, but one that is known must agree.
static bool is_state_of(const char *name, const Entry *neighbour)
{
    g_autofree char *needle = needle_of(name);
    for (guint i = 0; i < gazetteer.entries->len; i++) {
        const Entry *entry = gazetteer.entries->pdata[i];
        if (entry->countries == neighbour->countries && strstr(entry->states, needle))
            return true;
    }
    return false;
}

const FxCity *fx_city_find(FxCityQuery query, bool *is_shared, GError **error)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autofree char *name = fx_name_tidy(query.name);
    query.name = name;
    if (!gather(name, 2, entries, error))
        return NULL;
    const char *wrong_area = NULL;
    if (!narrow(entries, query.country, IN_COUNTRY))
        wrong_area = query.country;
    else if (!narrow(entries, query.state, IN_STATE) && is_state_of(query.state, entries->pdata[0]))
        wrong_area = query.state;
    if (wrong_area) {
        refuse_area(entries, query.name, wrong_area, error);
        return NULL;
    }
    const FxCity *largest = entries->pdata[0], *next = find_runner_up(entries);
    *is_shared = next != NULL;
    bool is_known = largest->is_capital || largest->thousands >= METROPOLIS_THOUSANDS;
    int ratio = is_known ? FAR_LARGER_IF_KNOWN : FAR_LARGER;
    if (!next || largest->thousands >= ratio * next->thousands)
        return largest;
    g_autofree char *list = list_cities(entries);
    fx_refuse(error,
              "several cities are called '%s': %s. Add its country or state, after a comma "
              "or in a column, or give its lat and lon",
              query.name, list);
    return NULL;
}

bool fx_city_exists(const char *name)
{
    return find_namesakes(name) != NULL;
}

void fx_cities_list(const char *name, GArray *positions)
{
    load();
    g_autofree char *needle = needle_of(name);
    g_autoptr(GPtrArray) entries = g_ptr_array_copy(gazetteer.entries, NULL, NULL);
    if (!*needle || !(narrow(entries, name, IN_COUNTRY) || narrow(entries, name, IN_STATE)))
        return;
    for (guint i = 0; i < entries->len; i++)
        g_array_append_val(positions, ((const FxCity *)entries->pdata[i])->position);
}
