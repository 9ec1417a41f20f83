// The dark themes of Excalidraw and draw.io are a filter over the whole drawing. Each colour is
// changed here instead, which is far quicker, and lets the document say what colour a shape has.
#include "drawing/mend/mending.h"

#include "base/parse.h"
#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"

#include <math.h>
#include <string.h>

typedef struct {
    double inversion, turn; // from 0 to 1; in radians
} Darkening;

static bool read_amount(const char *text, const char *function, FxQuantity *amount)
{
    g_auto(FxCssCall) call = {0};
    return fx_css_call(text, &call) && fx_css_is(call.name, function) &&
           fx_css_quantity(call.arguments, NULL, amount);
}

static bool read_darkening(const char *filter, Darkening *darkening)
{
    g_auto(GStrv) steps = fx_css_split(filter ? filter : "", FX_CSS_SPACES);
    FxQuantity inversion, turn;
    if (g_strv_length(steps) != 2 || !read_amount(steps[0], "invert", &inversion) ||
        !read_amount(steps[1], "hue-rotate", &turn))
        return false;
    *darkening = (Darkening){.inversion = inversion.amount / (*inversion.unit ? 100 : 1),
                             .turn = turn.amount * G_PI / 180};
    return true;
}

static FxColor darken(FxColor color, Darkening darkening)
{
    const double *luma = fx_luminance_weights;
    static const double quarter_turn[3][3] = {
        {-0.213, -0.715, 0.928}, {0.143, 0.140, -0.283}, {-0.787, 0.715, 0.072}};
    uint8_t *channels[3] = {&color.r, &color.g, &color.b};
    double inverted[3];
    for (int i = 0; i < 3; i++)
        inverted[i] = fx_mix(*channels[i], 255 - *channels[i], darkening.inversion);
    for (int i = 0; i < 3; i++) {
        double sum = 0;
        for (int k = 0; k < 3; k++)
            sum += inverted[k] * (luma[k] + cos(darkening.turn) * ((i == k) - luma[k]) +
                                  sin(darkening.turn) * quarter_turn[i][k]);
        *channels[i] = (uint8_t)lround(fmin(fmax(sum, 0), 255));
    }
    return color;
}

static void darken_paints(xmlNode *element, Darkening darkening)
{
    static const char *const paints[] = {"fill", "stroke", "color", "stop-color", "flood-color"};
    for (size_t i = 0; i < G_N_ELEMENTS(paints); i++) {
        FxColor color;
        if (!fx_css_color(fx_style_get(element, paints[i]), &color))
            continue;
        g_autofree char *text = fx_color_to_text(darken(color, darkening));
        fx_style_set(element, paints[i], text);
    }
}

void fx_mend_dark_filter(FxMending *mending)
{
    xmlNode *root = mending->root;
    g_autofree char *filter = g_strdup(fx_style_get(root, "filter"));
    Darkening darkening;
    if (!read_darkening(filter, &darkening))
        return;
    fx_style_set(root, "filter", NULL);
    if (!fx_style_get(root, "fill"))
        fx_style_set(root, "fill", "black");
    FX_EACH_ELEMENT (element, root) {
        if (fx_xml_is_inside(element, "mask"))
            continue;
        darken_paints(element, darkening);
        // A photo has a filter of its own, which only undoes the drawing's.
        const char *own = fx_style_get(element, "filter");
        if (own && strstr(own, "invert(") && fx_xml_is(element, "use image svg"))
            fx_style_set(element, "filter", NULL);
        else if (fx_xml_is(element, "image") && !fx_xml_is_inside(element, "symbol"))
            fx_style_set(element, "filter", filter);
    }
}
