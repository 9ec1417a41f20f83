// Librsvg draws no foreignObject, which is where draw.io, Mermaid and D2 keep their labels.
#include "drawing/mend/mending.h"

#include "drawing/css/number.h"
#include "drawing/html/layout.h"
#include "drawing/html/paint.h"

#include <math.h>
#include <string.h>

// The box was measured in the author's font. A substitute may be wider, and is condensed to fit.
static double fit(FxHtmlBox *root, double width, double height, double most_width,
                  double most_height)
{
    enum { STEPS = 16, LAST_STEP = 11 };
    FxPoint reach = {0};
    for (int step = STEPS; step >= LAST_STEP; step--) {
        reach = fx_html_lay_out(root, width, height, (double)step / STEPS);
        if (!(reach.x > most_width || reach.y > most_height))
            return (double)step / STEPS;
    }
    if (reach.x > most_width)
        return (double)LAST_STEP / STEPS;
    fx_html_lay_out(root, width, height, 1);
    return 1;
}

static void paint_label(FxMending *mending, FxHtmlBox *root, xmlNode *label)
{
    enum { SLACK_ACROSS = 1, SLACK_DOWN = 8 };
    FxBox page = fx_mending_page(mending);
    double width = fx_or(fx_style_length(label, "width", page.width), 0);
    double height = fx_or(fx_style_length(label, "height", page.height), 0);
    const char *overflow = fx_style_get(label, "overflow");
    bool may_overflow = overflow && strstr(overflow, "visible");
    if (!may_overflow && (width <= 0 || height <= 0))
        return;
    // A size that is a percentage was not measured, and these are then NAN.
    double most_width = may_overflow ? NAN : fx_style_length(label, "width", NAN) + SLACK_ACROSS;
    double most_height = may_overflow ? NAN : fx_style_length(label, "height", NAN) + SLACK_DOWN;
    double condense = fit(root, width, height, most_width, most_height);
    FxPoint origin = {.x = fx_or(fx_style_length(label, "x", page.width), 0),
                      .y = fx_or(fx_style_length(label, "y", page.height), 0)};
    fx_html_paint(root, label, origin, condense);
}

static void become_group(xmlNode *label, const char *words)
{
    static const char *const settings[][2] = {{"x", NULL},
                                              {"y", NULL},
                                              {"width", NULL},
                                              {"height", NULL},
                                              {"overflow", NULL},
                                              {"requiredFeatures", NULL},
                                              {"requiredExtensions", NULL},
                                              {"stroke", "none"},
                                              {"fill-opacity", "1"},
                                              {"text-anchor", "start"},
                                              {"direction", "ltr"},
                                              {"dominant-baseline", "auto"}};
    xmlNodeSetName(label, BAD_CAST "g");
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        fx_style_set(label, settings[i][0], settings[i][1]);
    xmlNodeSetSpacePreserve(label, 1);
    const char *classes = fx_xml_get(label, "class");
    fx_xml_set_printf(label, "class", "fx-label%s%s", classes ? " " : "", classes ? classes : "");
    fx_xml_set(label, "data-text", words);
}

static void note_backgrounds(FxMending *mending, xmlNode *label)
{
    FX_EACH_ELEMENT (element, label) {
        const char *image = fx_style_get(element, "background-image");
        if (image && strchr(image, '('))
            fx_mending_note(mending, "has a label whose background image or gradient is left out");
    }
}

static void mend_label(FxMending *mending, xmlNode *label)
{
    note_backgrounds(mending, label);
    g_autoptr(FxHtmlBox) root =
        fx_html_box_create(label, mending->type, fx_mending_picture_size, mending);
    g_autofree char *words = fx_html_box_words(root);
    xmlNode *last_html = label->last;
    paint_label(mending, root, label);
    for (xmlNode *html = last_html, *earlier; html; html = earlier) {
        earlier = html->prev;
        fx_xml_remove(html);
    }
    become_group(label, words);
}

void fx_mend_labels(FxMending *mending)
{
    FX_EACH_ELEMENT (element, mending->root)
        if (fx_xml_is(element, "foreignObject"))
            mend_label(mending, element);
}
