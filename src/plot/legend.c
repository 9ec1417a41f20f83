#include "plot/legend.h"

#include "drawing/canvas.h"
#include "plot/words.h"

#include <math.h>

typedef struct {
    enum { TITLE, SWATCH, BUBBLE, LINE } kind;
    FxWords words;
    FxColor color;
    double size;         // a radius, or a line's width
    double sample_width; // of the room before the words
    bool starts_group;
    FxPoint at; // its left edge and its middle, from the legend's corner
} Entry;

static Entry *entry_at(const FxLegend *legend, guint index)
{
    return &g_array_index(legend->entries, Entry, index);
}

static bool add_entry(FxLegend *legend, Entry entry, const char *text, FxTextParams style,
                      GError **error)
{
    style.text = text;
    style.weight = entry.kind == TITLE ? style.weight : MIN(style.weight, 500);
    if (!fx_words_measure(&entry.words, &style, error) || !fx_words_set(&entry.words, style, error))
        return false;
    g_array_append_val(legend->entries, entry);
    return true;
}

static bool add_categories(FxLegend *legend, const FxPlot *plot, FxTextParams style, GError **error)
{
    if (*plot->color_title && !add_entry(legend, (Entry){.kind = TITLE, .starts_group = true},
                                         plot->color_title, style, error))
        return false;
    for (guint i = 0; i < plot->categories->len; i++) {
        const FxCategory *category = &g_array_index(plot->categories, FxCategory, i);
        Entry swatch = {.kind = SWATCH,
                        .color = category->color,
                        .size = 0.36 * style.font_size,
                        .sample_width = 0.72 * style.font_size,
                        .starts_group = legend->entries->len == 0};
        if (!add_entry(legend, swatch, category->name, style, error))
            return false;
    }
    return true;
}

static double round_number_below(double number)
{
    double power = pow(10, floor(log10(number * (1 + 1e-9))));
    return power * (number >= 4.99999 * power ? 5 : 1 + (number >= 1.99999 * power));
}

static double least_amount(const FxPlot *plot)
{
    double least = plot->greatest_amount;
    for (guint i = 0; i < (plot->sizes_routes ? plot->routes : plot->marks)->len; i++) {
        double amount =
            plot->sizes_routes ? fx_plot_route(plot, i)->amount : fx_plot_mark(plot, i)->amount;
        least = amount > 0 ? MIN(least, amount) : least;
    }
    return least;
}

// Up to three round amounts, from about the least to about the greatest.
static bool add_amounts(FxLegend *legend, const FxPlot *plot, FxTextParams style, GError **error)
{
    if (!add_entry(legend, (Entry){.kind = TITLE, .starts_group = true}, plot->amount_title, style,
                   error))
        return false;
    double greatest = 0;
    if (plot->greatest_amount > 1e-300) {
        double power = pow(10, floor(log10(plot->greatest_amount * (1 + 1e-9))));
        greatest = power * floor(plot->greatest_amount / power + 1e-6);
    }
    double least = MAX(least_amount(plot), greatest / (plot->sizes_routes ? 5 : 25));
    double amounts[3] = {0, 0, greatest};
    if (greatest > 0) {
        amounts[0] = round_number_below(least);
        amounts[1] = round_number_below(1.3 * sqrt(amounts[0]) * sqrt(greatest));
    }
    for (int i = 0; i < 3; i++) {
        if (i < 2 && amounts[i] >= amounts[i + 1])
            continue;
        g_autofree char *text = fx_quantity_to_text(amounts[i], &plot->amount_unit);
        Entry sample = {.kind = plot->sizes_routes ? LINE : BUBBLE,
                        .color = plot->color_title ? style.color : plot->color,
                        .size = fx_plot_size_of(plot, amounts[i])};
        sample.sample_width = plot->sizes_routes ? 1.6 * style.font_size : 2 * sample.size;
        if (!add_entry(legend, sample, text, style, error))
            return false;
    }
    return true;
}

static double height_of(const Entry *entry)
{
    return MAX(entry->words.height, entry->kind == BUBBLE ? 2 * entry->size : 0);
}

static void finish_row(const FxLegend *legend, guint first, guint end, double *top)
{
    double height = 0;
    for (guint i = first; i < end; i++)
        height = MAX(height, height_of(entry_at(legend, i)));
    for (guint i = first; i < end; i++)
        entry_at(legend, i)->at.y = *top + height / 2;
    *top += height;
}

// Entries run on in rows. With no width, they make a column, whose words are in line.
static void flow(FxLegend *legend, double em, double most_width)
{
    double margin = 0.75 * em, x = margin, top = 0.5 * em, widest_sample = 0;
    for (guint i = 0; i < legend->entries->len; i++)
        widest_sample = MAX(widest_sample, entry_at(legend, i)->sample_width);
    guint first = 0;
    for (guint i = 0; i < legend->entries->len; i++) {
        Entry *entry = entry_at(legend, i);
        if (entry->kind != TITLE)
            entry->sample_width =
                (most_width > 0 ? entry->sample_width : widest_sample) + 0.45 * em;
        double width = entry->sample_width + entry->words.width,
               gap = (entry->starts_group ? 2.2 : 1.1) * em;
        if (i > 0 && x + gap + width + margin > most_width) {
            finish_row(legend, first, i, &top);
            top += (entry->starts_group ? 0.8 : 0.3) * em;
            first = i;
        }
        entry->at.x = i == first ? margin : x + gap;
        x = entry->at.x + width;
        legend->box.width = MAX(legend->box.width, ceil(x + margin));
    }
    finish_row(legend, first, legend->entries->len, &top);
    legend->box.height = ceil(top + 0.5 * em);
}

static void clear_entry(gpointer entry)
{
    fx_text_destroy(((Entry *)entry)->words.text);
}

bool fx_legend_init(FxLegend *legend, const FxPlot *plot, FxTextParams words, FxBox bounds,
                    GError **error)
{
    *legend = (FxLegend){.entries = g_array_new(FALSE, FALSE, sizeof(Entry))};
    g_array_set_clear_func(legend->entries, clear_entry);
    words.align = FX_ALIGN_LEFT;
    words.plate = (FxColor){0};
    if ((plot->color_title && !add_categories(legend, plot, words, error)) ||
        (plot->amount_title && !add_amounts(legend, plot, words, error)))
        return fx_blame(error, "the legend");
    double margin = 0.025 * MIN(bounds.width, bounds.height);
    bool is_beside = plot->kind != FX_PLOT_MAP && bounds.width > 1.3 * bounds.height;
    flow(legend, words.font_size, is_beside ? 0 : bounds.width - 2 * margin);
    legend->box.x = round(bounds.x + margin);
    legend->box.y = floor(bounds.y + bounds.height - margin - legend->box.height);
    if (legend->box.width > bounds.width - margin || legend->box.height > 0.9 * bounds.height)
        g_array_set_size(legend->entries, 0);
    return true;
}

void fx_legend_clear(FxLegend *legend)
{
    g_clear_pointer(&legend->entries, g_array_unref);
}

// As shaders/runtime/plot_mark.glsl draws them.
static void draw_sample(cairo_t *cairo, const Entry *entry, double pen, double em)
{
    double width = entry->sample_width - 0.45 * em;
    if (entry->kind == LINE) {
        cairo_rectangle(cairo, entry->at.x, entry->at.y - entry->size / 2, width, entry->size);
    } else {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, entry->at.x + width / 2, entry->at.y,
                  entry->size - (entry->kind == BUBBLE ? 0.8 * pen : 0), 0, 2 * G_PI);
    }
    fx_canvas_use_color(cairo, entry->color, entry->kind == BUBBLE ? 0.55 : 1);
    cairo_fill_preserve(cairo);
    fx_canvas_use_color(cairo, entry->color, entry->kind == BUBBLE);
    cairo_set_line_width(cairo, 1.6 * pen);
    cairo_stroke(cairo);
}

FxFrame *fx_legend_draw(const FxLegend *legend, const FxPlot *plot, double scale)
{
    FxBox box = legend->box;
    double em = fx_text_font_size(entry_at(legend, 0)->words.text),
           pen = MAX(plot->pen, 0.5 / scale);
    FxFrame *frame =
        fx_frame_create((FxSize){(int)ceil(box.width * scale), (int)ceil(box.height * scale)});
    cairo_t *cairo = fx_canvas_open(frame);
    cairo_scale(cairo, scale, scale);
    fx_canvas_trace_plate(cairo, (FxBox){pen, pen, box.width - 2 * pen, box.height - 2 * pen},
                          0.5 * em);
    fx_canvas_use_color(cairo, plot->backdrop, 0.9);
    cairo_fill_preserve(cairo);
    fx_canvas_use_color(cairo, plot->color, 0.3);
    cairo_set_line_width(cairo, pen);
    cairo_stroke(cairo);
    for (guint i = 0; i < legend->entries->len; i++)
        if (entry_at(legend, i)->kind != TITLE)
            draw_sample(cairo, entry_at(legend, i), pen, em);
    fx_canvas_close(cairo, frame);
    for (guint i = 0; i < legend->entries->len; i++) {
        const Entry *entry = entry_at(legend, i);
        fx_words_draw(&entry->words, frame,
                      (FxPoint){(entry->at.x + entry->sample_width) * scale,
                                (entry->at.y - entry->words.height / 2) * scale},
                      scale);
    }
    return frame;
}
