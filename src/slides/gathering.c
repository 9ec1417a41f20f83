#include "slides/gathering.h"

#include "base/file.h"
#include "output/protect.h"
#include "pipeline/slide.h"
#include "slides/stock.h"

#include <pthread.h>

typedef struct {
    char *path;
    int shard;
    GArray *sources;   // FxSlideSource
    GPtrArray *slides; // FxSlide, for each of those; NULL until it is there
    GArray *recipes;   // FxRecipe, likewise
    bool is_current;
    FxStock *stock; // its last version, while it is being made
    int ended;      // jobs
} Deck;

// A job's place in a deck.
typedef struct {
    Deck *deck;
    guint output, slide;
} Seat;

struct FxGathering {
    FxRunOptions options;
    GPtrArray *decks;
    GHashTable *by_path;
    GHashTable *seats; // a GArray of them, by the index of a job
    pthread_mutex_t lock;
};

static void destroy_deck(gpointer data)
{
    Deck *deck = data;
    fx_stock_destroy(deck->stock);
    g_ptr_array_unref(deck->slides);
    g_array_unref(deck->recipes);
    g_array_unref(deck->sources);
    g_free(deck->path);
    g_free(deck);
}

FxGathering *fx_gathering_create(const FxRunOptions *options)
{
    FxGathering *gathering = g_new(FxGathering, 1);
    *gathering = (FxGathering){
        .options = *options,
        .decks = g_ptr_array_new_with_free_func(destroy_deck),
        .by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .seats = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
        .lock = PTHREAD_MUTEX_INITIALIZER};
    return gathering;
}

void fx_gathering_destroy(FxGathering *gathering)
{
    if (!gathering)
        return;
    g_hash_table_unref(gathering->seats);
    g_hash_table_unref(gathering->by_path);
    g_ptr_array_unref(gathering->decks);
    g_free(gathering);
}

static Deck *find_deck(FxGathering *gathering, const char *path, int shard, FxClaims *claims,
                       GError **error)
{
    g_autofree char *real = fx_path_resolve(path);
    Deck *deck = g_hash_table_lookup(gathering->by_path, real);
    if (deck || !fx_claims_write(claims, path, error))
        return deck;
    deck = g_new(Deck, 1);
    *deck = (Deck){.path = g_strdup(path),
                   .shard = shard,
                   .sources = g_array_new(FALSE, FALSE, sizeof(FxSlideSource)),
                   .slides = g_ptr_array_new_with_free_func((GDestroyNotify)fx_slide_destroy),
                   .recipes = g_array_new(FALSE, FALSE, sizeof(FxRecipe))};
    g_ptr_array_add(gathering->decks, deck);
    g_hash_table_insert(gathering->by_path, g_steal_pointer(&real), deck);
    return deck;
}

static bool check_newcomer(const Deck *deck, int index, int shard, GError **error)
{
    if (deck->shard != shard)
        return fx_refuse(error,
                         "two shards cannot share the deck '%s', since one run must have all its "
                         "slides; put its jobs in a batch that runs without --shard",
                         deck->path);
    if (deck->sources->len > 0 &&
        g_array_index(deck->sources, FxSlideSource, deck->sources->len - 1).job == index)
        return fx_refuse(error, "'%s' would be written twice", deck->path);
    return true;
}

bool fx_gathering_enrol(FxGathering *gathering, int index, int shard, const FxPlan *plan,
                        FxClaims *claims, GError **error)
{
    g_autoptr(GArray) seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    for (guint i = 0; i < plan->outputs->len; i++) {
        const FxOutput *output = fx_plan_output(plan, i);
        if (!output->is_part)
            continue;
        Deck *deck = find_deck(gathering, output->path, shard, claims, error);
        if (!deck || !check_newcomer(deck, index, shard, error))
            return false;
        Seat seat = {.deck = deck, .output = i, .slide = deck->sources->len};
        FxRecipe recipe = fx_slide_recipe(plan, output);
        g_array_append_val(seats, seat);
        g_array_append_vals(deck->sources, &(FxSlideSource){.job = index, .output = (int)i}, 1);
        g_array_append_val(deck->recipes, recipe);
        g_ptr_array_add(deck->slides, NULL);
    }
    if (seats->len > 0)
        g_hash_table_insert(gathering->seats, GINT_TO_POINTER(index), g_steal_pointer(&seats));
    return true;
}

static FxRecipe whole_recipe(const Deck *deck)
{
    FxRecipe whole = {0};
    for (guint i = 0; i < deck->recipes->len; i++)
        whole = fx_recipe_join(whole, g_array_index(deck->recipes, FxRecipe, i));
    return whole;
}

static bool may_replace(const FxGathering *gathering, const Deck *deck, GError **error)
{
    return gathering->options.force || fx_protect_check(deck->path, error);
}

bool fx_gathering_check(FxGathering *gathering, GError **error)
{
    for (guint i = 0; i < gathering->decks->len; i++) {
        Deck *deck = gathering->decks->pdata[i];
        deck->is_current =
            gathering->options.keep_current && fx_stamp_is_current(deck->path, whole_recipe(deck));
        g_autofree char *folder = g_path_get_dirname(deck->path);
        bool has_folder = g_file_test(folder, G_FILE_TEST_EXISTS);
        if (!deck->is_current && has_folder &&
            !(fx_sink_check(deck->path, error) && may_replace(gathering, deck, error)))
            return false;
    }
    return true;
}

static bool is_in_stock(FxGathering *gathering, Seat seat, FxPlan *plan)
{
    Deck *deck = seat.deck;
    if (!gathering->options.keep_current)
        return false;
    pthread_mutex_lock(&gathering->lock);
    if (!deck->stock) {
        deck->stock = fx_stock_create();
        fx_stock_add_file(deck->stock, deck->path);
    }
    pthread_mutex_unlock(&gathering->lock);
    g_autoptr(FxSlide) slide = fx_slide_take(plan, fx_plan_output(plan, seat.output));
    if (!fx_stock_fetch(deck->stock, &slide->media))
        return false;
    deck->slides->pdata[seat.slide] = g_steal_pointer(&slide);
    return true;
}

// A preset that was edited since the check may have changed what the job's outputs are.
static FxOutput *output_at(const FxPlan *plan, Seat seat)
{
    return plan && fx_plan_output(plan, seat.output)->is_part ? fx_plan_output(plan, seat.output)
                                                              : NULL;
}

void fx_gathering_prepare(FxGathering *gathering, int index, FxPlan *plan)
{
    const GArray *seats = g_hash_table_lookup(gathering->seats, GINT_TO_POINTER(index));
    for (guint i = 0; seats && i < seats->len; i++) {
        Seat seat = g_array_index(seats, Seat, i);
        FxOutput *output = output_at(plan, seat);
        if (!output)
            continue;
        g_array_index(seat.deck->recipes, FxRecipe, seat.slide) = fx_slide_recipe(plan, output);
        output->title = g_strdup_printf("%s, slide %u", output->path, seat.slide + 1);
        if (seat.deck->is_current || is_in_stock(gathering, seat, plan))
            output->outcome = FX_UP_TO_DATE;
    }
}

static bool write_deck(const FxGathering *gathering, const Deck *deck, int64_t *bytes,
                       GError **error)
{
    guint missing;
    if (g_ptr_array_find(deck->slides, NULL, &missing))
        return fx_fail(error, "'%s' was not written, since its slide %u failed", deck->path,
                       missing + 1);
    g_autoptr(FxSink) sink =
        fx_new_deck_write(deck->path, (const FxSlide *const *)deck->slides->pdata,
                          (int)deck->slides->len, whole_recipe(deck), error);
    if (!sink || !may_replace(gathering, deck, error))
        return false;
    *bytes = fx_sink_size(sink);
    return fx_sink_commit(sink, error);
}

static FxDeckResult finish_deck(const FxGathering *gathering, Deck *deck)
{
    FxDeckResult result = {.path = deck->path,
                           .sources = (const FxSlideSource *)deck->sources->data,
                           .count = (int)deck->sources->len,
                           .outcome = deck->is_current ? FX_UP_TO_DATE : FX_WRITTEN,
                           .bytes = fx_file_size(deck->path)};
    if (!deck->is_current)
        write_deck(gathering, deck, &result.bytes, &result.error);
    g_ptr_array_set_size(deck->slides, 0);
    g_clear_pointer(&deck->stock, fx_stock_destroy);
    return result;
}

void fx_gathering_deliver(FxGathering *gathering, int index, FxPlan *plan,
                          void (*report)(void *data, const FxDeckResult *result), void *data)
{
    const GArray *seats = g_hash_table_lookup(gathering->seats, GINT_TO_POINTER(index));
    for (guint i = 0; seats && i < seats->len; i++) {
        Seat seat = g_array_index(seats, Seat, i);
        FxOutput *output = output_at(plan, seat);
        if (output && output->outcome == FX_WRITTEN)
            seat.deck->slides->pdata[seat.slide] = fx_slide_take(plan, output);
        pthread_mutex_lock(&gathering->lock);
        bool is_last = ++seat.deck->ended == (int)seat.deck->sources->len;
        pthread_mutex_unlock(&gathering->lock);
        if (!is_last)
            continue;
        FxDeckResult result = finish_deck(gathering, seat.deck);
        report(data, &result);
        g_clear_error(&result.error);
    }
}
