#include "slides/seating.h"

#include "base/parse.h"
#include "deck/color.h"
#include "deck/new_deck.h"
#include "scene/preset.h"

#include <math.h>

// Rounding a smaller frame to even sides would spoil its proportions.
enum { SHORTEST_SIDE = 96 };
static const double most_unknown_under_glow = 0.15;
static const FxSize largest = {3840, 2160};

static FxTransform seat_of(const FxMark *mark)
{
    return fx_transform_to_page(fx_shape_transform(mark->shape), mark->shape.element);
}

static int even(double length)
{
    return 2 * MAX(1, (int)lround(length / 2));
}

static FxSize scale_seat(FxTransform seat, double scale)
{
    scale = MAX(scale, SHORTEST_SIDE / MIN(seat.width, seat.height));
    scale = MIN(scale, MIN(largest.width / seat.width, largest.height / seat.height));
    return (FxSize){.width = even(seat.width * scale), .height = even(seat.height * scale)};
}

// A portrait deck is for a screen that stands on its side.
FxSize fx_seating_size(const FxDeck *deck, const FxMark *mark, FxSize screen)
{
    FxBox slide = deck->slide;
    double along = MAX(screen.width, screen.height) / MAX(slide.width, slide.height);
    double across = MIN(screen.width, screen.height) / MIN(slide.width, slide.height);
    return scale_seat(seat_of(mark), MIN(along, across));
}

FxSize fx_seating_size_within(const FxMark *mark, FxSize room)
{
    FxTransform seat = seat_of(mark);
    return scale_seat(seat, MIN(room.width / seat.width, room.height / seat.height));
}

static void add(FxRequest *request, GArray *settings, const char *key, const char *value)
{
    bool is_surrounding = settings == request->surroundings;
    FxSetting setting = {.key = key,
                         .value = value,
                         .origin = "the slide",
                         .from = is_surrounding ? FX_FROM_BUILT_IN : FX_FROM_FLAG,
                         .is_surrounding = is_surrounding};
    fx_settings_add(settings, request->strings, setting, NULL);
}

static void add_brand(FxRequest *request, const FxPage *page)
{
    g_autoptr(GString) brand = g_string_new(NULL);
    for (int i = 1; i <= FX_THEME_ACCENTS; i++) {
        g_autofree char *name = g_strdup_printf("accent%d", i);
        FxColor color = fx_page_theme_color(page, name);
        g_autofree char *text = fx_color_to_text(color);
        if (color.a == 255)
            g_string_append_printf(brand, "%s%s", brand->len ? "," : "", text);
    }
    if (brand->len > 0)
        add(request, request->surroundings, "brand", brand->str);
}

void fx_seating_apply(FxRequest *request, const FxDeck *deck, const FxMark *mark, FxSize size,
                      const FxBackdrop *backdrop)
{
    double scale = size.width / seat_of(mark).width;
    request->screen = (FxSize){.width = (int)MIN(deck->slide.width * scale, 1e6),
                               .height = (int)MIN(deck->slide.height * scale, 1e6)};
    g_autofree char *color = fx_color_to_text(backdrop->color);
    add(request, request->surroundings, "background", backdrop->underlay ? "transparent" : color);
    add_brand(request, mark->shape.page);
    // Over words, a glow could only be a screen of dots.
    if (backdrop->unknown_share > most_unknown_under_glow &&
        !fx_name_is_path(request->source.value))
        add(request, request->surroundings, "glow", "0");

    // A theme has a matte too, but only the slide knows what is beneath.
    g_autofree char *dimensions = g_strdup_printf("%dx%d", size.width, size.height);
    g_autoptr(GArray) own = g_steal_pointer(&request->settings);
    request->settings = g_array_new(FALSE, FALSE, sizeof(FxSetting));
    add(request, request->settings, "matte", color);
    g_array_append_vals(request->settings, own->data, own->len);
    add(request, request->settings, "size", dimensions);
    add(request, request->settings, "format", "pptx");
}
