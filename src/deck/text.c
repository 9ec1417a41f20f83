#include "deck/text.h"

#include "deck/shape.h"

#include <math.h>

enum { EMU_IN_FONT_UNIT = 127, USUAL_FONT_SIZE = 1800, MARGIN = 457200, INSET = 91440 };

// In ems. They are what wide fonts and loose settings take.
static const double letter_width = 0.6, line_height = 1.3, paragraph_gap = 0.5;

static void append_paragraph(GString *text, const xmlNode *paragraph)
{
    FX_EACH_CHILD (run, paragraph) {
        const xmlNode *letters = fx_markup_child(run, "t");
        g_autofree char *words = letters ? fx_xml_text(letters) : NULL;
        g_string_append(text, words ? words : fx_xml_is(run, "br") ? "\n" : "");
    }
}

char *fx_text_of_shape(const xmlNode *element)
{
    GString *text = g_string_new(NULL);
    FX_EACH_CHILD (paragraph, fx_markup_child(element, "txBody")) {
        if (fx_xml_is(paragraph, "p")) {
            append_paragraph(text, paragraph);
            g_string_append_c(text, '\n');
        }
    }
    return g_strchomp(g_string_free(text, FALSE));
}

static const xmlNode *find_inherited(FxDeckShape shape, const char *path, const char *attribute)
{
    FX_EACH_ANCESTOR (each, shape)
        if (fx_xml_get(fx_markup_find(each.element, path), attribute))
            return fx_markup_find(each.element, path);
    return NULL;
}

// What its top level of paragraphs has when a paragraph does not say.
static const xmlNode *find_style(FxDeckShape shape, const char *within, const char *attribute)
{
    g_autofree char *path = g_strconcat("txBody/lstStyle/lvl1pPr", within, NULL);
    const xmlNode *found = find_inherited(shape, path, attribute);
    const xmlNode *placeholder = fx_shape_placeholder(shape.element);
    if (found || !placeholder)
        return found;
    const FxPage *master = shape.page;
    while (master->parent)
        master = master->parent;
    bool is_title = fx_markup_has(placeholder, "type", "title ctrTitle");
    g_autofree char *of_master = g_strconcat(
        is_title ? "txStyles/titleStyle" : "txStyles/bodyStyle", "/lvl1pPr", within, NULL);
    return fx_markup_find(master->part->root, of_master);
}

static double em_of(const xmlNode *paragraph, double usual_size)
{
    double size = 0;
    FX_EACH_CHILD (run, paragraph)
        if (fx_xml_is(run, "r fld endParaRPr"))
            size = MAX(size, fx_markup_number(fx_markup_child(run, "rPr"), "sz",
                                              fx_markup_number(run, "sz", usual_size)));
    return EMU_IN_FONT_UNIT * (size > 0 ? size : usual_size);
}

// Returns the box of a paragraph that starts at the top, and wraps at `room`.
static FxBox measure(const xmlNode *paragraph, double em, double room)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_paragraph(text, paragraph);
    const xmlNode *settings = fx_markup_child(paragraph, "pPr");
    double indent = MARGIN * (1 + fx_markup_number(settings, "lvl", 0)), run = indent;
    double spacing = MAX(1, fx_markup_share(fx_markup_find(settings, "lnSpc/spcPct"), "val", 1));
    FxBox box = {.height = spacing * line_height * em};
    for (const char *at = text->str; *at; at = g_utf8_next_char(at)) {
        run += *at == '\t' ? 2 * MARGIN
                           : (g_unichar_iswide(g_utf8_get_char(at)) ? 1 : letter_width) * em;
        box.width = MAX(box.width, MIN(run, room));
        if (*at == '\n' || run > room) {
            box.height += spacing * line_height * em;
            run = indent;
        }
    }
    return box;
}

// The words shrink to the shape, or it grows to them.
static bool is_fitted(FxDeckShape shape)
{
    FX_EACH_ANCESTOR (each, shape) {
        const xmlNode *fit = fx_markup_child(fx_markup_find(each.element, "txBody/bodyPr"),
                                             "noAutofit normAutofit spAutoFit");
        if (fit)
            return !fx_xml_is(fit, "noAutofit");
    }
    return false;
}

FxBox fx_text_extent(FxDeckShape shape, double width, double height)
{
    static const char body[] = "txBody/bodyPr";
    const xmlNode *direction = find_inherited(shape, body, "vert");
    if ((direction && !fx_markup_has(direction, "vert", "horz")) ||
        fx_markup_number(find_inherited(shape, body, "numCol"), "numCol", 1) > 1)
        return (FxBox){.width = width, .height = height};

    bool wraps = !fx_markup_has(find_inherited(shape, body, "wrap"), "wrap", "none");
    double usual_size = fx_markup_number(find_style(shape, "/defRPr", "sz"), "sz", USUAL_FONT_SIZE);
    const xmlNode *usual_alignment = find_style(shape, "", "algn");
    double left = INFINITY, right = -INFINITY, tall = 0;
    FX_EACH_CHILD (paragraph, fx_markup_child(shape.element, "txBody")) {
        if (!fx_xml_is(paragraph, "p"))
            continue;
        double em = em_of(paragraph, usual_size);
        FxBox box = measure(paragraph, em, wraps ? width : INFINITY);
        const xmlNode *settings = fx_markup_child(paragraph, "pPr");
        const xmlNode *alignment = fx_xml_get(settings, "algn") ? settings : usual_alignment;
        double share =
            fx_markup_has(alignment, "algn", "ctr") ? 0.5 : fx_markup_has(alignment, "algn", "r");
        left = MIN(left, share * (width - box.width));
        right = MAX(right, share * (width - box.width) + box.width);
        tall += box.height + (tall > 0 ? paragraph_gap * em : 2 * INSET);
    }
    if (is_fitted(shape))
        tall = MIN(tall, height);
    const xmlNode *anchor = find_inherited(shape, body, "anchor");
    double share =
        fx_markup_has(anchor, "anchor", "ctr") ? 0.5 : fx_markup_has(anchor, "anchor", "b");
    return (FxBox){.x = left, .y = share * (height - tall), .width = right - left, .height = tall};
}
