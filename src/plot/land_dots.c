#include "plot/globe.h"
#include "plot/land_mask.h"

#include <math.h>

// As in shaders/lib/earth.glsl, whose rows run from the north pole.
enum { ROWS = 160, COLUMNS = 320, WORD = 32 };
enum { FINE = 4 * COLUMNS }; // the mask's width

static bool is_land(const uint8_t *row, int dot, int dots)
{
    int first = dot * FINE / dots, end = (dot + 1) * FINE / dots, sum = 0;
    for (int x = first; x < end; x++)
        sum += row[x];
    return sum > 0.36 * 255 * (end - first);
}

char *fx_globe_land_glsl(const FxLand *own_land)
{
    g_autoptr(FxLand) earth = own_land ? NULL : fx_land_of_earth();
    FxLandMask land = {
        .land = own_land ? own_land : earth,
        .projection = {.kind = FX_PROJECTION_CYLINDRICAL, .radius = 1, .origin = {G_PI, G_PI_2}},
        .bounds = {.west = -180, .south = -90, .east = 180, .north = 90},
        .tolerance = 1,
        .fill = 1,
        .line = 1,
        .line_width = 2};
    cairo_matrix_init_scale(&land.to_mask, FINE / (2 * G_PI), ROWS / G_PI);
    cairo_surface_t *mask = fx_land_mask_draw(&land, (FxSize){FINE, ROWS});

    GString *glsl = g_string_new("#define FX_HAS_LAND\n");
    int words = ROWS * COLUMNS / WORD;
    g_string_append_printf(glsl, "const uvec4 FX_LAND[%d] = uvec4[](", words / 4);
    for (int word = 0; word < words; word++) {
        int row = word * WORD / COLUMNS, first = word * WORD % COLUMNS;
        int dots = (int)(COLUMNS * sin(G_PI * (row + 0.5) / ROWS) + 0.5);
        const uint8_t *pixels =
            cairo_image_surface_get_data(mask) + row * cairo_image_surface_get_stride(mask);
        uint32_t bits = 0;
        for (int dot = first; dot < MIN(first + WORD, dots); dot++)
            bits |= (uint32_t)is_land(pixels, dot, dots) << (dot - first);
        if (word % 4 == 0)
            g_string_append(glsl, word % 8 == 0 ? "\n    uvec4(" : " uvec4(");
        g_string_append_printf(glsl, "0x%xu%s", bits, word % 4 < 3 ? ", " : "),");
    }
    cairo_surface_destroy(mask);
    g_string_truncate(glsl, glsl->len - 1);
    return g_string_free(g_string_append(glsl, ");\n"), FALSE);
}
