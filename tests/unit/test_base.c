#include "unit.h"

#include "base/file.h"
#include "base/parse.h"
#include "base/suggest.h"

#include <math.h>

static void colors_survive_every_spelling(void)
{
    for (int i = 0; i < 2000; i++) {
        FxColor color = {random_up_to(255), random_up_to(255), random_up_to(255),
                         i % 2 ? 255 : random_up_to(255)};
        g_autofree char *text = fx_color_to_text(color);
        g_autofree char *bare_upper = g_ascii_strup(text + 1, -1);
        FxColor first, second;
        g_assert_true(fx_parse_color(text, &first, NULL) &&
                      fx_parse_color(bare_upper, &second, NULL));
        g_assert_cmpmem(&first, 4, &color, 4);
        g_assert_cmpmem(&second, 4, &color, 4);
    }
}

static void lengths_survive_every_separator(void)
{
    static const char *const separators[] = {",", ", ", ";", " ", " , "};
    for (int i = 0; i < 1000; i++) {
        FxLength wanted[8], found[8];
        int count = 1 + random_up_to(7), found_count;
        g_autoptr(GString) text = g_string_new(NULL);
        for (int k = 0; k < count; k++) {
            wanted[k] = (FxLength){g_test_rand_double_range(-9000, 9000), g_test_rand_bit()};
            g_string_append_printf(text, "%s%.17g%s", k ? separators[random_up_to(4)] : "",
                                   wanted[k].amount, wanted[k].percent ? "%" : "");
        }
        g_assert_true(fx_parse_lengths(text->str, 8, found, &found_count, NULL));
        g_assert_cmpint(found_count, ==, count);
        for (int k = 0; k < count; k++)
            g_assert_true(found[k].amount == wanted[k].amount &&
                          found[k].percent == wanted[k].percent);
        g_assert_false(fx_parse_lengths(text->str, count - 1, found, &found_count, NULL));
    }
}

static void whatever_is_accepted_is_in_range(void)
{
    static const char *const pieces[] = {"0", "1", "9",  "42", ".",  "-", "e",   "e308", "x",
                                         "/", "s", "ms", "k",  "MB", "%", "nan", "inf",  " "};
    int accepted = 0;
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int k = random_up_to(4); k >= 0; k--)
            g_string_append(text, pieces[random_up_to(G_N_ELEMENTS(pieces) - 1)]);
        double seconds;
        AVRational rate;
        FxSize size;
        int64_t bytes;
        if (fx_parse_seconds(text->str, &seconds, NULL) && ++accepted)
            g_assert_true(isfinite(seconds) && seconds >= 0);
        if (fx_parse_rate(text->str, &rate, NULL))
            g_assert_true(rate.num > 0 && rate.den > 0);
        if (fx_parse_size(text->str, &size, NULL))
            g_assert_true(MIN(size.width, size.height) > 0 && MAX(size.width, size.height) <= 8192);
        if (fx_parse_bytes(text->str, &bytes, NULL))
            g_assert_cmpint(bytes, >, 0);
    }
    g_assert_cmpint(accepted, >, 1000);
}

static void sizes_of_files_use_the_right_powers(void)
{
    const struct {
        const char *text;
        int64_t bytes;
    } cases[] = {{"2MB", 2000000}, {"500k", 500000},  {"1.5 kB", 1500},
                 {"2KiB", 2048},   {"1MiB", 1048576}, {"77", 77}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int64_t bytes = 0;
        fx_parse_bytes(cases[i].text, &bytes, NULL);
        g_assert_cmpint(bytes, ==, cases[i].bytes);
    }
}

static char *random_path(void)
{
    GString *path = g_string_new(g_test_rand_bit() ? "/no-such-folder" : "no-such-folder");
    for (int depth = random_up_to(3); depth >= 0; depth--)
        g_string_append_printf(path, "/%c", 'a' + random_up_to(1));
    return g_string_free(path, FALSE);
}

static void a_relative_path_leads_back(void)
{
    for (int i = 0; i < 500; i++) {
        g_autofree char *referrer = random_path();
        g_autofree char *path = random_path();
        g_autofree char *relative = fx_path_relative(referrer, path);
        g_autofree char *followed = fx_path_beside(referrer, relative);
        g_autofree char *found = fx_path_resolve(followed);
        g_autofree char *wanted = fx_path_resolve(path);
        g_assert_false(g_path_is_absolute(relative));
        g_assert_cmpstr(found, ==, wanted);
    }
}

static void one_slip_is_put_right(void)
{
    static const char *const words[] = {"radar", "ripple", "background", "duration", NULL};
    for (int i = 0; i < 500; i++) {
        const char *word = words[random_up_to(3)];
        g_autoptr(GString) slip = g_string_new(word);
        int at = random_up_to((int)slip->len - 1);
        if (i % 3 != 0)
            g_string_erase(slip, at, 1);
        if (i % 3 != 1)
            g_string_insert_c(slip, at, 'z');
        g_assert_cmpstr(fx_suggest(slip->str, words), ==, word);
    }
    g_assert_null(fx_suggest("giraffe", words));
}

void add_base_tests(void)
{
    g_test_add_func("/parse/colors", colors_survive_every_spelling);
    g_test_add_func("/parse/lengths", lengths_survive_every_separator);
    g_test_add_func("/parse/ranges", whatever_is_accepted_is_in_range);
    g_test_add_func("/parse/bytes", sizes_of_files_use_the_right_powers);
    g_test_add_func("/file/relative", a_relative_path_leads_back);
    g_test_add_func("/suggest/slips", one_slip_is_put_right);
}
