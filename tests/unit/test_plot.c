#include "unit.h"

#include "geo/framing.h"
#include "plot/room.h"
#include "table/number.h"
#include "table/records.h"

#include <math.h>

static char *random_cell(void)
{
    static const char *const pieces[] = {"a", "é", "7", ",", ";", "\t", "\"", "\n", " "};
    GString *cell = g_string_new("<");
    for (int i = random_up_to(5); i > 0; i--)
        g_string_append(cell, pieces[random_up_to(G_N_ELEMENTS(pieces) - 1)]);
    return g_string_free(g_string_append_c(cell, '>'), FALSE);
}

static void records_come_back_as_they_were_written(void)
{
    for (int round = 0; round < 2000; round++) {
        char delimiter = ",;\t"[random_up_to(2)];
        g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
        int blank_lines = random_up_to(2);
        g_autoptr(GString) text = g_string_new_len("\n\n", blank_lines);
        for (int i = random_up_to(4); i >= 0; i--) {
            g_ptr_array_add(written, random_cell());
            g_autoptr(GString) cell = g_string_new(written->pdata[written->len - 1]);
            bool is_quoted =
                strchr(cell->str, delimiter) || strchr(cell->str, '\n') || random_up_to(1);
            if (is_quoted)
                g_string_replace(cell, "\"", "\"\"", 0);
            g_string_append_printf(text, "%s%s%s%c", is_quoted ? " \"" : "", cell->str,
                                   is_quoted ? "\" " : "", delimiter);
        }
        g_string_append(text, "\nnext");
        FxRecords records = {.at = text->str, .delimiter = delimiter, .line = 1};
        g_autoptr(GPtrArray) read = g_ptr_array_new_with_free_func(g_free);
        int line;
        g_assert_true(fx_records_next(&records, read, &line, NULL));
        g_assert_cmpint(line, ==, 1 + blank_lines);
        g_assert_cmpuint(read->len, ==, written->len);
        for (guint i = 0; i < read->len; i++)
            g_assert_cmpstr(read->pdata[i], ==, written->pdata[i]);
        g_assert_cmpstr(records.at, ==, "next");
    }
}

static void numbers_are_read_in_any_style(void)
{
    static const char *const styles[][2] = {{",", "."},      {".", ","}, {" ", ","},
                                            {"\u202f", ","}, {"'", "."}, {"", "."}};
    for (int round = 0; round < 5000; round++) {
        const char *const *style = styles[random_up_to(G_N_ELEMENTS(styles) - 1)];
        int whole = random_up_to(1 << random_up_to(30)), decimals = random_up_to(4);
        int fraction = random_up_to((int)pow(10, decimals) - 1);
        g_autoptr(GString) text = g_string_new(NULL);
        g_string_printf(text, "%d", whole);
        for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
            g_string_insert(text, at, style[0]);
        if (decimals > 0)
            g_string_append_printf(text, "%s%0*d", style[1], decimals, fraction);
        FxQuantity quantity;
        g_assert_true(fx_quantity_parse(text->str, *style[1], &quantity, NULL));
        g_assert_cmpfloat_with_epsilon(quantity.value, whole + fraction / pow(10, decimals), 1e-6);
        char shown = fx_number_decimal_mark(text->str);
        g_assert_true(shown == 0 || shown == *style[1]);
    }
}

static FxLonLat random_site(void)
{
    return (FxLonLat){.lon = g_test_rand_double_range(-180, 180),
                      .lat = g_test_rand_double_range(-89, 89)};
}

static void projections_keep_areas_and_can_be_undone(void)
{
    for (int round = 0; round < 5000; round++) {
        FxProjection projection = {.kind = round % 2 ? FX_PROJECTION_AZIMUTHAL
                                                     : FX_PROJECTION_EQUAL_EARTH,
                                   .centre = random_site(),
                                   .radius = 1};
        FxLonLat site = random_site();
        const double step = 1e-6;
        if (fx_vector_angle(fx_vector_of(site), fx_vector_of(projection.centre)) > 2.5 ||
            fabs(fx_longitude_near(site.lon - projection.centre.lon, 0)) > 179.9)
            continue;
        FxPoint at = fx_project(&projection, site);
        g_assert_cmpfloat(
            fx_vector_angle(fx_vector_of(fx_unproject(&projection, at)), fx_vector_of(site)), <,
            1e-7);
        FxPoint east = fx_project(&projection, (FxLonLat){.lon = site.lon + step, .lat = site.lat});
        FxPoint north =
            fx_project(&projection, (FxLonLat){.lon = site.lon, .lat = site.lat + step});
        double area = (east.y - at.y) * (north.x - at.x) - (east.x - at.x) * (north.y - at.y);
        g_assert_cmpfloat_with_epsilon(area / pow(step * FX_DEGREE, 2), cos(site.lat * FX_DEGREE),
                                       1e-4);
    }
}

static void a_frame_holds_all_its_places(void)
{
    for (int round = 0; round < 3000; round++) {
        FxLonLat sites[8], middle = random_site();
        int count = 1 + random_up_to(7);
        double spread = pow(10, g_test_rand_double_range(-4, 0.3));
        for (int i = 0; i < count; i++)
            sites[i] =
                (FxLonLat){.lon = fx_longitude_near(middle.lon + spread * random_site().lon, 0),
                           .lat = fmax(-90, fmin(middle.lat + spread * random_site().lat, 90))};
        FxBox box = {0, 0, 100 + random_up_to(900), 100 + random_up_to(900)};
        bool is_world;
        FxProjection projection = fx_projection_frame(
            (FxFraming){.box = box, .margin = 0.1, .has_coasts = true}, sites, count, &is_world);
        FxGeoBounds bounds = fx_projection_bounds(&projection, box);
        for (int i = 0; i < count; i++) {
            FxPoint at = fx_project(&projection, sites[i]);
            g_assert_true(at.x > 0 && at.x < box.width && at.y > 0 && at.y < box.height);
            g_assert_true(sites[i].lat >= bounds.south && sites[i].lat <= bounds.north);
        }
    }
}

static void great_circles_are_the_shortest_way(void)
{
    for (int round = 0; round < 2000; round++) {
        FxVector from = fx_vector_of(random_site()), to = fx_vector_of(random_site());
        if (round % 10 == 0)
            to = (FxVector){.x = -from.x, .y = -from.y, .z = -from.z};
        double share = g_test_rand_double(), whole = fx_vector_angle(from, to);
        FxVector between = fx_great_circle(from, to, share);
        g_assert_cmpfloat_with_epsilon(fx_vector_angle(from, between), share * whole, 1e-7);
        g_assert_cmpfloat_with_epsilon(fx_vector_angle(between, to), (1 - share) * whole, 1e-7);
    }
}

static FxBox random_box(void)
{
    return (FxBox){random_up_to(400), random_up_to(400), 1 + random_up_to(99),
                   1 + random_up_to(99)};
}

static void a_room_counts_each_obstacle_once(void)
{
    FxBox boxes[200];
    FxRoom *room = fx_room_create((FxBox){0, 0, 500, 500});
    for (size_t i = 0; i < G_N_ELEMENTS(boxes); i++) {
        boxes[i] = random_box();
        fx_room_add(room, boxes[i], 1, (int)i);
    }
    for (int round = 0; round < 2000; round++) {
        FxBox box = random_box();
        int plain = 0;
        for (const FxBox *other = boxes + 1; other < boxes + G_N_ELEMENTS(boxes); other++)
            plain += other->x < box.x + box.width && box.x < other->x + other->width &&
                     other->y < box.y + box.height && box.y < other->y + other->height;
        g_assert_cmpfloat(fx_room_harm(room, box, 0, FX_ROOM_TAKEN), ==, plain);
    }
    fx_room_destroy(room);
}

void add_plot_tests(void)
{
    g_test_add_func("/table/records", records_come_back_as_they_were_written);
    g_test_add_func("/table/numbers", numbers_are_read_in_any_style);
    g_test_add_func("/geo/projections", projections_keep_areas_and_can_be_undone);
    g_test_add_func("/geo/framing", a_frame_holds_all_its_places);
    g_test_add_func("/geo/great-circles", great_circles_are_the_shortest_way);
    g_test_add_func("/plot/room", a_room_counts_each_obstacle_once);
}
