#include "drawing/drawing.h"

#include "drawing/document.h"
#include "drawing/mend/mending.h"
#include "drawing/paper.h"
#include "drawing/svg.h"

#include <math.h>

// What is worked out when it is first needed, while the fonts are held.
typedef struct {
    FxSvg *svg;
    bool has_paper;
    FxPaperChoice paper;
} Kept;

struct FxDrawing {
    char *name;
    GBytes *mended;
    GBytes *ground; // see fx_paper_extract_ground()
    bool has_dark_letters;
    FxSize size;
    FxFontSet *fonts;
    GPtrArray *notes, *inputs;
    FxDrawing *original; // NULL unless it is derived
    Kept *kept;
};

FxDrawing *fx_drawing_load(const FxDrawingSource *source, GError **error)
{
    FxLoading loading = fx_loading_start(source);
    g_autoptr(FxDrawing) drawing = g_atomic_rc_box_new(FxDrawing);
    *drawing = (FxDrawing){.name = g_strdup(source->name),
                           .fonts = loading.fonts,
                           .notes = loading.notes,
                           .inputs = loading.inputs,
                           .kept = g_new0(Kept, 1)};
    g_autoptr(xmlDoc) document = fx_mend(
        &loading, source->bytes, source->is_file ? source->name : NULL, 0, &drawing->size, error);
    if (!document)
        return NULL;
    drawing->mended = fx_xml_write(document);
    drawing->ground = fx_paper_extract_ground(document);
    drawing->has_dark_letters = loading.dark_letters > 0;
    return g_steal_pointer(&drawing);
}

FxDrawing *fx_drawing_derive(const FxDrawing *drawing, xmlDoc *edited, GError **error)
{
    g_autoptr(FxDrawing) derived = g_atomic_rc_box_new(FxDrawing);
    *derived =
        (FxDrawing){.name = g_strdup(drawing->name),
                    .mended = fx_xml_write(edited),
                    .size = drawing->size,
                    .fonts = fx_font_set_ref(drawing->fonts),
                    .notes = g_ptr_array_ref(drawing->notes),
                    .inputs = g_ptr_array_ref(drawing->inputs),
                    .original = fx_drawing_ref(drawing->original ? drawing->original : drawing),
                    .kept = g_new0(Kept, 1)};
    derived->kept->svg = fx_svg_open(derived->mended, derived->name, derived->size, error);
    return derived->kept->svg ? g_steal_pointer(&derived) : NULL;
}

FxDrawing *fx_drawing_ref(const FxDrawing *drawing)
{
    return g_atomic_rc_box_acquire((FxDrawing *)drawing);
}

static void clear(gpointer data)
{
    FxDrawing *drawing = data;
    fx_svg_destroy(drawing->kept->svg);
    g_free(drawing->kept);
    fx_drawing_unref(drawing->original);
    g_ptr_array_unref(drawing->notes);
    g_ptr_array_unref(drawing->inputs);
    fx_font_set_unref(drawing->fonts);
    g_bytes_unref(drawing->mended);
    g_bytes_unref(drawing->ground);
    g_free(drawing->name);
}

void fx_drawing_unref(FxDrawing *drawing)
{
    if (drawing)
        g_atomic_rc_box_release_full(drawing, clear);
}

FxSize fx_drawing_size(const FxDrawing *drawing)
{
    return drawing->size;
}

FxFrame *fx_drawing_draw(const FxDrawing *drawing, FxSize size, FxBox place, FxBox clip,
                         GError **error)
{
    Kept *kept = drawing->kept;
    fx_drawing_begin_fonts(drawing);
    if (!kept->svg)
        kept->svg = fx_svg_open(drawing->mended, drawing->name, drawing->size, error);
    FxFrame *frame = kept->svg ? fx_svg_draw(kept->svg, size, place, clip, error) : NULL;
    fx_drawing_end_fonts(drawing);
    return frame;
}

static bool find_paper_in_ground(const FxDrawing *drawing, FxColor *color)
{
    enum { SIDE = 64 };
    g_autoptr(FxSvg) ground =
        drawing->ground ? fx_svg_open(drawing->ground, drawing->name, drawing->size, NULL) : NULL;
    FxBox whole = {.width = SIDE, .height = SIDE};
    g_autoptr(FxFrame) sample =
        ground ? fx_svg_draw(ground, (FxSize){SIDE, SIDE}, whole, whole, NULL) : NULL;
    return sample && fx_paper_find_own(sample, color);
}

static FxPaperChoice choose_paper(const FxDrawing *drawing)
{
    FxPaperChoice own = {.has_own = true};
    if (find_paper_in_ground(drawing, &own.color))
        return own;
    // At under half its size, a drawing's lines run into its boxes.
    enum { LEAST_MEAN_SIDE = 320, MOST_MEAN_SIDE = 1200, LEAST_SIDE = 16, MOST_SIDE = 8192 };
    double mean_side = sqrt((double)drawing->size.width * drawing->size.height);
    double scale = CLAMP(mean_side / 2, LEAST_MEAN_SIDE, MOST_MEAN_SIDE) / mean_side;
    FxSize size = {.width = (int)CLAMP(drawing->size.width * scale, LEAST_SIDE, MOST_SIDE),
                   .height = (int)CLAMP(drawing->size.height * scale, LEAST_SIDE, MOST_SIDE)};
    FxBox whole = {.width = size.width, .height = size.height};
    // If it cannot be drawn, the first real attempt says why.
    g_autoptr(FxFrame) sample = fx_drawing_draw(drawing, size, whole, whole, NULL);
    if (!sample)
        sample = fx_frame_create(size);
    return fx_paper_choose(sample, drawing->has_dark_letters);
}

static const FxPaperChoice *find_paper(const FxDrawing *drawing)
{
    if (drawing->original)
        return find_paper(drawing->original);
    fx_drawing_begin_fonts(drawing);
    if (!drawing->kept->has_paper) {
        drawing->kept->paper = choose_paper(drawing);
        drawing->kept->has_paper = true;
    }
    fx_drawing_end_fonts(drawing);
    return &drawing->kept->paper;
}

FxColor fx_drawing_paper(const FxDrawing *drawing)
{
    return find_paper(drawing)->color;
}

bool fx_drawing_needs_paper(const FxDrawing *drawing, FxColor behind)
{
    return fx_paper_is_needed(find_paper(drawing), behind);
}

const char *const *fx_drawing_notes(const FxDrawing *drawing)
{
    return (const char *const *)drawing->notes->pdata;
}

const char *const *fx_drawing_inputs(const FxDrawing *drawing)
{
    return (const char *const *)drawing->inputs->pdata;
}

xmlDoc *fx_drawing_copy_document(const FxDrawing *drawing)
{
    return fx_document_read_back(drawing->mended);
}

RsvgHandle *fx_drawing_open_handle(const FxDrawing *drawing, GError **error)
{
    return fx_svg_open_handle(drawing->mended, drawing->name, error);
}

void fx_drawing_begin_fonts(const FxDrawing *drawing)
{
    fx_font_set_begin(drawing->fonts);
}

void fx_drawing_end_fonts(const FxDrawing *drawing)
{
    fx_font_set_end(drawing->fonts);
}
