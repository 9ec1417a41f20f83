#include "drawing/html/lines.h"

#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/style.h"

#include <math.h>
#include <string.h>

#define RIGHT_TO_LEFT_MARK "\u200f"
#define ZERO_WIDTH_SPACE "\u200b"

enum { NO_SLOT = -1, MAX_WIDTH = 100000 };

typedef struct {
    guint start, end; // bytes of the text
    const xmlNode *element;
    const FxFace *face;
    int slot;
} Span;

// How far something on a line reaches above and below the baseline.
typedef struct {
    double above, below;
} Reach;

static void clear_run(gpointer data)
{
    g_free(((FxTextRun *)data)->text);
}

FxLines *fx_lines_create(FxType *type, const xmlNode *block)
{
    FxLines *lines = g_new(FxLines, 1);
    *lines = (FxLines){.type = type,
                       .block = block,
                       .text = g_string_new(NULL),
                       .spans = g_array_new(FALSE, FALSE, sizeof(Span)),
                       .slots = g_array_new(FALSE, TRUE, sizeof(FxSlot)),
                       .runs = g_array_new(FALSE, FALSE, sizeof(FxTextRun))};
    g_array_set_clear_func(lines->runs, clear_run);
    return lines;
}

void fx_lines_destroy(FxLines *lines)
{
    if (!lines)
        return;
    g_string_free(lines->text, TRUE);
    g_array_unref(lines->spans);
    g_array_unref(lines->slots);
    g_array_unref(lines->runs);
    g_clear_object(&lines->layout);
    g_free(lines);
}

static Span *span_at(const FxLines *lines, guint index)
{
    return &g_array_index(lines->spans, Span, index);
}

static void end_span(FxLines *lines, const xmlNode *element, int slot)
{
    guint start = lines->spans->len ? span_at(lines, lines->spans->len - 1)->end : 0;
    if (start == lines->text->len)
        return;
    Span span = {.start = start,
                 .end = lines->text->len,
                 .element = element,
                 .face = fx_type_face(lines->type, element),
                 .slot = slot};
    g_array_append_val(lines->spans, span);
}

static bool keeps_spaces(const xmlNode *element)
{
    return fx_css_is(fx_style_inherit(element, "white-space"), "pre pre-wrap break-spaces");
}

static char last_byte(const FxLines *lines)
{
    return lines->text->len ? lines->text->str[lines->text->len - 1] : '\n';
}

static void drop_last_byte(FxLines *lines)
{
    g_string_truncate(lines->text, lines->text->len - 1);
    Span *last = span_at(lines, lines->spans->len - 1);
    if (--last->end == last->start)
        g_array_set_size(lines->spans, lines->spans->len - 1);
}

static void drop_last_space(FxLines *lines)
{
    if (last_byte(lines) == ' ' && !keeps_spaces(span_at(lines, lines->spans->len - 1)->element))
        drop_last_byte(lines);
}

void fx_lines_add_break(FxLines *lines, const xmlNode *element)
{
    drop_last_space(lines);
    g_string_append_c(lines->text, '\n');
    end_span(lines, element, NO_SLOT);
}

void fx_lines_add_text(FxLines *lines, const xmlNode *element, const char *text)
{
    if (fx_style_font_size(element) == 0) // as is what draw.io leaves behind after a paste
        return;
    bool has_spaces = keeps_spaces(element);
    bool has_breaks = has_spaces || fx_css_is(fx_style_inherit(element, "white-space"), "pre-line");
    g_autofree char *shown = fx_type_transform(element, text);
    for (const char *at = shown; *at; at++) {
        if (*at == '\n' && has_breaks) {
            end_span(lines, element, NO_SLOT);
            fx_lines_add_break(lines, element);
        } else if (!g_ascii_isspace(*at)) {
            g_string_append_c(lines->text, *at);
        } else if (has_spaces) {
            g_string_append(lines->text, *at == '\t' ? "    " : " ");
        } else if (!g_ascii_isspace(last_byte(lines))) {
            g_string_append_c(lines->text, ' ');
        }
    }
    end_span(lines, element, NO_SLOT);
}

void fx_lines_add_slot(FxLines *lines, const xmlNode *element)
{
    g_string_append(lines->text, FX_SLOT_CHARACTER);
    end_span(lines, element, (int)lines->slots->len);
    g_array_set_size(lines->slots, lines->slots->len + 1);
}

static void add_attribute(PangoAttrList *list, PangoAttribute *attribute, guint start, guint end)
{
    attribute->start_index = start;
    attribute->end_index = end;
    pango_attr_list_insert(list, attribute);
}

static bool wraps(const xmlNode *element)
{
    return !fx_css_is(fx_style_inherit(element, "text-wrap-mode"), "nowrap");
}

static void style_span(const FxLines *lines, const Span *span, double condense, PangoAttrList *list)
{
    // A colour for each span keeps Pango from joining two of them in one run.
    guint serial = span - span_at(lines, 0);
    add_attribute(list, pango_attr_font_desc_new(span->face->description), span->start, span->end);
    add_attribute(list, pango_attr_foreground_new(serial & 0xffff, 0, 0), span->start, span->end);
    if (span->slot != NO_SLOT) {
        double width = g_array_index(lines->slots, FxSlot, span->slot).width / condense;
        PangoRectangle room = {.width = pango_units_from_double(fmin(fmax(width, 0), MAX_WIDTH))};
        add_attribute(list, pango_attr_shape_new(&room, &room), span->start, span->end);
        return;
    }
    add_attribute(list, fx_type_letter_spacing(span->element), span->start, span->end);
    if (!wraps(span->element)) {
        add_attribute(list, pango_attr_allow_breaks_new(FALSE), span->start, span->end);
        return;
    }
    // Browsers do not break a line after these, as Unicode does.
    const char *text = lines->text->str;
    for (guint at = span->start; at < span->end; at++)
        if (strchr("/|!}", text[at]) && g_ascii_isgraph(text[at + 1]))
            add_attribute(list, pango_attr_allow_breaks_new(FALSE), at, at + 2);
}

static void create_layout(FxLines *lines)
{
    drop_last_space(lines);
    if (lines->text->len > 0 && last_byte(lines) == '\n') {
        const xmlNode *last_break = span_at(lines, lines->spans->len - 1)->element;
        drop_last_byte(lines);
        // A line with nothing but its break is still as high as the break's type.
        if (last_byte(lines) == '\n') {
            g_string_append(lines->text, ZERO_WIDTH_SPACE);
            end_span(lines, last_break, NO_SLOT);
        }
    }
    lines->layout = fx_type_create_layout(lines->type);
    pango_layout_set_text(lines->layout, lines->text->str, (int)lines->text->len);
}

static bool breaks_words(const FxLines *lines, double width)
{
    const xmlNode *element = lines->spans->len ? span_at(lines, 0)->element : lines->block;
    const char *overflow = fx_style_inherit(element, "overflow-wrap");
    return fx_css_is(fx_style_inherit(element, "word-break"), "break-all break-word") ||
           fx_css_is(overflow, "anywhere") || (width > 0 && fx_css_is(overflow, "break-word"));
}

static bool has_wrapping(const FxLines *lines)
{
    for (guint i = 0; i < lines->spans->len; i++)
        if (wraps(span_at(lines, i)->element))
            return true;
    return false;
}

static double measure_line(PangoLayoutLine *line, double condense)
{
    PangoRectangle extents;
    pango_layout_line_get_extents(line, NULL, &extents);
    return pango_units_to_double(extents.width) * condense;
}

double fx_lines_measure(FxLines *lines, double width, double condense)
{
    bool is_new = !lines->layout;
    if (is_new)
        create_layout(lines);
    if (is_new || lines->slots->len > 0) {
        g_autoptr(PangoAttrList) list = pango_attr_list_new();
        add_attribute(list, pango_attr_insert_hyphens_new(FALSE), 0, G_MAXUINT);
        for (guint i = 0; i < lines->spans->len; i++)
            style_span(lines, span_at(lines, i), condense, list);
        pango_layout_set_attributes(lines->layout, list);
    }
    // The slack lets a line fit the very width that it was measured to have.
    bool is_broken = width / condense < MAX_WIDTH && has_wrapping(lines);
    pango_layout_set_wrap(lines->layout,
                          breaks_words(lines, width) ? PANGO_WRAP_WORD_CHAR : PANGO_WRAP_WORD);
    pango_layout_set_width(
        lines->layout, is_broken ? pango_units_from_double(MAX(width, 0) / condense + 0.05) : -1);
    double longest = 0;
    for (GSList *line = pango_layout_get_lines_readonly(lines->layout); line; line = line->next)
        longest = fmax(longest, measure_line(line->data, condense));
    return longest;
}

static double find_line_height(const xmlNode *element, const FxFace *face)
{
    for (; element; element = element->parent) {
        const char *value = fx_style_get(element, "line-height");
        FxQuantity height;
        if (fx_css_is(value, "normal initial"))
            break;
        if (!fx_css_quantity(value, NULL, &height))
            continue;
        double size = fx_style_font_size(element);
        return *height.unit ? fx_or(fx_css_length(value, size, size), size)
                            : height.amount * face->size;
    }
    return face->ascent + face->descent + face->line_gap;
}

static Reach reach_of_text(const FxLines *lines, const xmlNode *element)
{
    const FxFace *face = fx_type_face(lines->type, element);
    double height = find_line_height(element, face);
    double above = face->ascent + floor((height - face->ascent - face->descent) / 2);
    return (Reach){.above = above, .below = height - above};
}

static Reach reach_of_slot(const FxLines *lines, const Span *span)
{
    const FxSlot *slot = &g_array_index(lines->slots, FxSlot, span->slot);
    const char *alignment = fx_style_get(span->element, "vertical-align");
    double above = slot->baseline + fx_or(fx_style_length(span->element, "vertical-align", NAN), 0);
    if (fx_css_is(alignment, "middle"))
        above = (slot->height + fx_type_face(lines->type, lines->block)->x_height) / 2;
    else if (fx_css_is(alignment, "top text-top"))
        above = reach_of_text(lines, lines->block).above;
    else if (fx_css_is(alignment, "bottom text-bottom"))
        above = slot->height - reach_of_text(lines, lines->block).below;
    return (Reach){.above = above, .below = slot->height - above};
}

// How far subscripts and superscripts lift the element's baseline above the line's.
static double find_rise(const FxLines *lines, const xmlNode *element)
{
    double rise = 0;
    for (; element != lines->block; element = element->parent) {
        const char *alignment = fx_style_get(element, "vertical-align");
        double size = fx_style_font_size(element->parent);
        if (fx_css_is(alignment, "super"))
            rise += size / 3 + 1;
        else if (fx_css_is(alignment, "sub"))
            rise -= size / 5 + 1;
        else if (fx_css_is(fx_style_get(element, "position"), "relative"))
            rise += fx_or(fx_style_length(element, "bottom", NAN),
                          -fx_or(fx_style_length(element, "top", NAN), 0));
    }
    return rise;
}

static void extend_reach(const FxLines *lines, const Span *span, Reach *line)
{
    for (const xmlNode *element = span->element; element != lines->block;
         element = element->parent) {
        bool is_slot = element == span->element && span->slot != NO_SLOT;
        Reach reach = is_slot ? reach_of_slot(lines, span) : reach_of_text(lines, element);
        double rise = is_slot ? 0 : find_rise(lines, element);
        line->above = fmax(line->above, reach.above + rise);
        line->below = fmax(line->below, reach.below - rise);
    }
}

// The index of the first span that ends after `offset`.
static guint find_span(const FxLines *lines, guint offset)
{
    guint low = 0, high = lines->spans->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (span_at(lines, middle)->end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

// Takes all of Pango's runs that are side by side in one span and direction. Returns the one after
// them.
static GSList *place_span(FxLines *lines, GSList *runs, double baseline, double condense, double *x)
{
    const PangoGlyphItem *first = runs->data;
    guint start = first->item->offset, end = start;
    const Span *span = span_at(lines, find_span(lines, start));
    double width = 0;
    for (; runs; runs = runs->next) {
        const PangoGlyphItem *run = runs->data;
        guint offset = run->item->offset;
        if (offset < span->start || offset >= span->end ||
            run->item->analysis.level != first->item->analysis.level)
            break;
        start = MIN(start, offset);
        end = MAX(end, offset + run->item->length);
        width += pango_units_to_double(pango_glyph_string_get_width(run->glyphs)) * condense;
    }
    if (span->slot != NO_SLOT) {
        FxSlot *slot = &g_array_index(lines->slots, FxSlot, span->slot);
        slot->x = *x;
        slot->y = baseline - reach_of_slot(lines, span).above;
    } else {
        bool is_reversed = first->item->analysis.level % 2;
        FxTextRun run = {.element = span->element,
                         .face = span->face,
                         .text = g_strdup_printf(
                             is_reversed ? RIGHT_TO_LEFT_MARK "%.*s" RIGHT_TO_LEFT_MARK : "%.*s",
                             (int)(end - start), lines->text->str + start),
                         .x = *x,
                         .baseline = baseline - find_rise(lines, span->element),
                         .width = width};
        g_array_append_val(lines->runs, run);
    }
    *x += width;
    return runs;
}

static void place_line(FxLines *lines, PangoLayoutLine *line, double width, double condense)
{
    Reach reach = reach_of_text(lines, lines->block);
    guint end = line->start_index + MAX(line->length, 1);
    for (guint i = find_span(lines, line->start_index);
         i < lines->spans->len && span_at(lines, i)->start < end; i++)
        extend_reach(lines, span_at(lines, i), &reach);
    lines->last_baseline = lines->height + reach.above;
    lines->height = lines->last_baseline + reach.below;
    if (line->start_index == 0)
        lines->first_baseline = lines->last_baseline;

    double x = fmax(width - measure_line(line, condense), 0) * fx_lines_alignment(lines->block);
    for (GSList *runs = line->runs; runs;)
        runs = place_span(lines, runs, lines->last_baseline, condense, &x);
}

void fx_lines_set(FxLines *lines, double width, double condense)
{
    lines->width = fx_lines_measure(lines, width, condense);
    lines->height = 0;
    g_array_set_size(lines->runs, 0);
    for (GSList *line = pango_layout_get_lines_readonly(lines->layout); line; line = line->next)
        place_line(lines, line->data, width, condense);
}

double fx_lines_alignment(const xmlNode *block)
{
    const char *alignment = fx_style_inherit(block, "text-align");
    if (fx_css_is(alignment, "center middle -webkit-center"))
        return 0.5;
    if (fx_css_is(alignment, "left right -webkit-left -webkit-right"))
        return fx_css_is(alignment, "right -webkit-right");
    return fx_css_is(alignment, "end") != fx_css_is(fx_style_inherit(block, "direction"), "rtl");
}
