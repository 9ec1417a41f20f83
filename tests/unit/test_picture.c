#include "unit.h"

#include "picture/count.h"
#include "picture/image.h"
#include "picture/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void numbers_count_as_they_were_typed(void)
{
    static const struct {
        const char *from, *to;
        double mix;
        const char *wanted;
    } cases[] = {
        {"$0.0M", "$1.2M", 0.5, "$0.6M"},
        {"0", "14,302", 0.5, "7,151"},
        {"0", "14,302", 0.01, "143"},
        {"0%", "98.7%", 0.001, "0.1%"},
        {"0%", "98.7%", 0.9999, "98.7%"},
        {"-5", "12", 0.1, "-3"},
        {"-5", "12", 0.28, "0"},
        {"−0.5°", "0.5°", 0.25, "−0.3°"},
        {"0", "1.234,5", 0.9, "1.111,1"},
        {"0,0", "1,234", 0.5, "0,617"},
        {"0", "1.234.568", 0.5, "617.284"},
        {"0 km", "1 200 km", 0.9, "1 080 km"},
        {"0", "1'200.50", 0.9, "1'080.45"},
        {"0", "12,34,568", 0.5, "6,17,284"},
        {"007", "120", 0.1, "018"},
        {"10", "0", 0.3, "7"},
        {"0", "+12", 0.5, "+6"},
        {"-$10", "$10", 0.25, "-$5"},
        {"$-10", "$10", 0.25, "$-5"},
        {".100", ".300", 0.5, ".200"},
        {"Q3 2026: 0 users.", "Q3 2026: 80 users.", 0.5, "Q3 2026: 40 users."},
        {"COVID-10", "COVID-20", 0.5, "COVID-15"},
        {"3-0", "3-4", 0.5, "3-2"},
        {"0, 1", "8, 1", 0.5, "4, 1"},
        {"No.1", "No.5", 0.5, "No.3"},
        {"売上0円", "売上100円", 0.5, "売上50円"},
        {"5", "5", 0.5, NULL},
        {"1 of 2", "3 of 4", 0.5, NULL},
        {"1 day", "2 days", 0.5, NULL},
        {"v1.2.3", "v1.2.9", 0.5, NULL},
        {"0", "1234567890123456", 0.5, NULL},
        {"", "5", 0, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text = fx_count_between(cases[i].from, cases[i].to, cases[i].mix);
        g_assert_cmpstr(text, ==, cases[i].wanted);
    }
}

typedef struct {
    const char *group, *point, *minus;
    int decimals;
} Style;

static char *write_amount(int units, Style style)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%0*d", style.decimals + 1, abs(units));
    int at = (int)text->len - style.decimals;
    if (style.decimals)
        g_string_insert(text, at, style.point);
    for (at -= 3; at > 0; at -= 3)
        g_string_insert(text, at, style.group);
    return g_strconcat("Up ", units < 0 ? style.minus : "", text->str, "% in Q4", NULL);
}

static void a_count_is_the_rounded_number_in_the_style_of_its_ends(void)
{
    static const char *const marks[][2] = {{",", "."}, {".", ","}, {" ", ","}, {"", "."}};
    for (int i = 0; i < 300; i++) {
        const char *const *pair = marks[random_up_to(3)];
        Style style = {.group = pair[0],
                       .point = pair[1],
                       .minus = random_up_to(1) ? "-" : "−",
                       .decimals = random_up_to(2)};
        int ends[] = {random_up_to(2000) - 1000, 100000000 + random_up_to(100000000)};
        int first = random_up_to(1), start = ends[first], end = ends[!first];
        g_autofree char *from = write_amount(start, style);
        g_autofree char *to = write_amount(end, style);
        double mixes[] = {0, 1, pow(g_test_rand_double(), 8), 1 - pow(g_test_rand_double(), 8)};
        for (size_t k = 0; k < G_N_ELEMENTS(mixes); k++) {
            g_autofree char *text = fx_count_between(from, to, mixes[k]);
            g_autofree char *wanted =
                write_amount((int)round(start + (end - start) * mixes[k]), style);
            g_assert_cmpstr(text, ==, wanted);
        }
    }
}

static FxImage *image_of(GString *file)
{
    g_autoptr(GBytes) bytes = g_string_free_to_bytes(file);
    FxImage *image = fx_image_from_bytes(bytes, "test", NULL);
    g_assert_nonnull(image);
    return image;
}

// A BMP of 60 by 40 pixels: noise, or black with the pixel at (40, 10) white.
static FxImage *create_bitmap(bool noise)
{
    enum { WIDTH = 60, HEIGHT = 40, START = 54 };
    const uint32_t header[13] = {GUINT32_TO_LE(START + 3 * WIDTH * HEIGHT),
                                 0,
                                 GUINT32_TO_LE(START),
                                 GUINT32_TO_LE(40),
                                 GUINT32_TO_LE(WIDTH),
                                 GUINT32_TO_LE(HEIGHT),
                                 GUINT32_TO_LE(24 << 16 | 1)};
    GString *file = g_string_append_len(g_string_new("BM"), (const char *)header, sizeof header);
    for (int i = 0; i < 3 * WIDTH * HEIGHT; i++) {
        int mark = i / 3 == (HEIGHT - 1 - 10) * WIDTH + 40 ? 255 : 0;
        g_string_append_c(file, (char)(noise ? 40 + random_up_to(170) : mark));
    }
    return image_of(file);
}

// The same mark, in a group for which librsvg needs a surface, and a font for it to scale.
static FxImage *create_drawing(void)
{
    return image_of(g_string_new("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 60 40'>"
                                 "<text x='5' y='30' font-size='16'>Hidden</text>"
                                 "<rect width='100%' height='100%'/><g opacity='0.99'>"
                                 "<circle cx='40.5' cy='10.5' r='0.5' fill='white'/></g></svg>"));
}

static int largest_difference(const FxFrame *whole, FxRect rect, const FxFrame *part)
{
    int most = 0;
    for (int y = 0; y < rect.height; y++)
        for (int i = 0; i < 4 * rect.width; i++)
            most = MAX(most,
                       abs(fx_frame_at(whole, rect.x, rect.y + y)[i] - fx_frame_at(part, 0, y)[i]));
    return most;
}

static FxRect random_part(FxSize size)
{
    FxRect part = {.x = random_up_to(size.width - 1), .y = random_up_to(size.height - 1)};
    part.width = 1 + random_up_to(size.width - part.x - 1);
    part.height = 1 + random_up_to(size.height - part.y - 1);
    return part;
}

static void a_part_of_an_image_matches_the_whole(void)
{
    g_autoptr(FxImage) image = create_bitmap(true);
    for (int i = 0; i < 200; i++) {
        // swscale shortens its filter for a source of only a few pixels, as a thin cover would be.
        FxSize size = {.width = 20 + random_up_to(80), .height = 20 + random_up_to(80)};
        FxFit fit = (FxFit)random_up_to(FX_FIT_STRETCH);
        FxRect rect = random_part(size);
        g_autoptr(FxFrame) whole = fx_image_draw_part(image, size, fit, fx_rect_whole(size), NULL);
        g_autoptr(FxFrame) part = fx_image_draw_part(image, size, fit, rect, NULL);
        g_assert_cmpint(largest_difference(whole, rect, part), <=, 10);
    }
}

static void find_centre_of_light(const FxFrame *frame, double *x, double *y)
{
    double total = *x = *y = 0;
    for (int row = 0; row < frame->size.height; row++) {
        for (int column = 0; column < frame->size.width; column++) {
            int level = fx_frame_at(frame, column, row)[0];
            total += level;
            *x += level * (column + 0.5);
            *y += level * (row + 0.5);
        }
    }
    *x /= total;
    *y /= total;
}

static void every_zoom_of_an_image_is_in_register(void)
{
    for (int i = 0; i < 24; i++) {
        g_autoptr(FxImage) image = i % 2 ? create_drawing() : create_bitmap(false);
        // The image lies at (10, 0) in this box, at its own size.
        FxSize box = {.width = 81, .height = 40};
        double zoom = g_test_rand_double_range(5, 100);
        FxSize zoomed = {.width = (int)(81 * zoom), .height = (int)(40 * zoom)};
        double x = 50.5 * zoomed.width / 81, y = 10.5 * zoomed.height / 40, found_x, found_y;
        FxRect part = {.x = (int)x - 230, .y = (int)y - 250, .width = 480, .height = 470};
        g_autoptr(FxFrame) frame = fx_image_draw_zoomed(
            image, box, FX_FIT_CONTAIN, (FxBox){-part.x, -part.y, zoomed.width, zoomed.height},
            (FxSize){part.width, part.height}, NULL);
        find_centre_of_light(frame, &found_x, &found_y);
        g_assert_cmpfloat_with_epsilon(part.x + found_x, x, 0.1);
        g_assert_cmpfloat_with_epsilon(part.y + found_y, y, 0.1);
    }
}

static void a_drawing_is_sharp_at_the_deepest_zoom(void)
{
    g_autoptr(FxImage) image = create_drawing();
    FxSize size = {.width = 180000, .height = 120000};
    FxRect left_of_the_mark = {.x = 119990, .y = 31495, .width = 20, .height = 10};
    g_autoptr(FxFrame) frame =
        fx_image_draw_part(image, size, FX_FIT_CONTAIN, left_of_the_mark, NULL);
    g_assert_cmpint(fx_frame_at(frame, 9, 5)[0], <, 20);
    g_assert_cmpint(fx_frame_at(frame, 10, 5)[0], >, 230);
}

static FxTextParams words(const char *text, const char *font)
{
    return (FxTextParams){.text = text,
                          .font = font,
                          .weight = 400,
                          .color = {.r = 255, .a = 255},
                          .width = 200,
                          .height = 100};
}

static void text_lies_at_any_place_and_zoom(void)
{
    static const char *const dots[] = {"•", "🔴"};
    for (size_t i = 0; i < G_N_ELEMENTS(dots); i++) {
        FxTextParams params = words(dots[i], FX_DEFAULT_FONT);
        g_autoptr(FxText) text = fx_text_create(&params, NULL);
        FxSize size = {.width = 200, .height = 100};
        g_autoptr(FxFrame) whole = fx_text_draw(text, size, 0, 0, 200, 100);
        double x, y;
        find_centre_of_light(whole, &x, &y);
        g_autoptr(FxFrame) inside = fx_text_draw(text, size, -1000 * x, -1000 * y, 2e5, 1e5);
        g_autoptr(FxFrame) outside = fx_text_draw(text, size, -1.5e5, -1000 * y, 2e5, 1e5);
        g_assert_cmpint(fx_frame_at(inside, 100, 50)[3], ==, 255);
        g_assert_cmpint(fx_frame_at(outside, 100, 50)[3], ==, 0);
        if (i > 0)
            continue; // colour glyphs lie on whole pixels

        double moved_x, moved_y;
        g_autoptr(FxFrame) moved = fx_text_draw(text, size, 10.3, -5.6, 200, 100);
        find_centre_of_light(moved, &moved_x, &moved_y);
        g_assert_cmpfloat_with_epsilon(moved_x, x + 10.3, 0.05);
        g_assert_cmpfloat_with_epsilon(moved_y, y - 5.6, 0.05);
    }
}

static void words_fit_the_box_that_was_measured(void)
{
    for (int i = 0; i < 60; i++) {
        FxTextParams params = words("Åsa’s 1,117 jiffy bags of WAVY fog", FX_DEFAULT_FONT);
        params.font_size = g_test_rand_double_range(6, 200);
        params.line_height = g_test_rand_double_range(0.8, 2);
        params.plate.a = 255 * random_up_to(1);
        params.tabular = random_up_to(1);
        double most = params.font_size * g_test_rand_double_range(5, 25);
        g_assert_true(fx_text_measure(&params, most, &params.width, &params.height, NULL));
        g_assert_cmpfloat(params.width, <=, most);
        g_autoptr(FxText) text = fx_text_create(&params, NULL);
        g_assert_cmpfloat_with_epsilon(fx_text_font_size(text) / params.font_size, 1, 0.003);

        params.height *= 0.97;
        g_autoptr(FxText) smaller = fx_text_create(&params, NULL);
        g_assert_cmpfloat(fx_text_font_size(smaller), <, params.font_size * 0.99);
    }
}

static double width_of(const char *text, const char *font, bool tabular)
{
    FxTextParams params = words(text, font);
    params.font_size = 100;
    params.tabular = tabular;
    g_assert_true(fx_text_measure(&params, 5000, &params.width, &params.height, NULL));
    return params.width;
}

static void tabular_figures_have_one_width(void)
{
    // Inter has tabular figures to ask for, and Quicksand has none.
    static const char *const fonts[] = {"Inter", "Quicksand"};
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++) {
        g_assert_cmpfloat(width_of("$1,111.17 M", fonts[i], false) + 5, <,
                          width_of("$4,080.96 M", fonts[i], false));
        g_assert_cmpfloat_with_epsilon(width_of("$1,111.17 M", fonts[i], true),
                                       width_of("$4,080.96 M", fonts[i], true), 0.05);
    }
}

void add_picture_tests(void)
{
    g_test_add_func("/count/examples", numbers_count_as_they_were_typed);
    g_test_add_func("/count/styles", a_count_is_the_rounded_number_in_the_style_of_its_ends);
    g_test_add_func("/image/part", a_part_of_an_image_matches_the_whole);
    g_test_add_func("/image/register", every_zoom_of_an_image_is_in_register);
    g_test_add_func("/image/deep-zoom", a_drawing_is_sharp_at_the_deepest_zoom);
    g_test_add_func("/text/place", text_lies_at_any_place_and_zoom);
    g_test_add_func("/text/measure", words_fit_the_box_that_was_measured);
    g_test_add_func("/text/tabular", tabular_figures_have_one_width);
}
