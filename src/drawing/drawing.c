#include "drawing/drawing.h"

#include "drawing/svg.h"

#include <libxml/parser.h>

struct FxDrawing {
    char *name;
    GBytes *mended;
    FxSize size;
    GRecMutex lock;
    FxSvg *svg;
};

static xmlDoc *parse(GBytes *bytes)
{
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    return xmlReadMemory(text, (int)size, NULL, NULL,
                         XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

static FxDrawing *create(GBytes *mended, const char *name, GError **error)
{
    g_autoptr(FxDrawing) drawing = g_atomic_rc_box_new0(FxDrawing);
    g_rec_mutex_init(&drawing->lock);
    drawing->name = g_strdup(name);
    drawing->mended = g_bytes_ref(mended);
    drawing->svg = fx_svg_open(mended, name, error);
    if (!drawing->svg)
        return NULL;
    drawing->size = fx_svg_size(drawing->svg);
    return g_steal_pointer(&drawing);
}

FxDrawing *fx_drawing_load(GBytes *bytes, const char *name, GError **error)
{
    g_autoptr(FxDrawing) raw = create(bytes, name, error);
    if (!raw)
        return NULL;
    g_autoptr(xmlDoc) document = parse(bytes);
    if (!document) {
        fx_refuse(error, "cannot decode '%s': it is damaged", name);
        return NULL;
    }
    xmlNode *root = xmlDocGetRootElement(document);
    g_autofree char *box = g_strdup_printf("0 0 %d %d", raw->size.width, raw->size.height);
    if (!fx_xml_get(root, "viewBox"))
        fx_xml_set(root, "viewBox", box);
    fx_xml_set_number(root, "width", raw->size.width);
    fx_xml_set_number(root, "height", raw->size.height);
    fx_xml_set_style(root, "width", NULL);
    fx_xml_set_style(root, "height", NULL);
    return fx_drawing_derive(raw, document, error);
}

FxDrawing *fx_drawing_derive(const FxDrawing *drawing, xmlDoc *edited, GError **error)
{
    g_autoptr(GBytes) bytes = fx_xml_write(edited);
    return create(bytes, drawing->name, error);
}

FxDrawing *fx_drawing_ref(const FxDrawing *drawing)
{
    return g_atomic_rc_box_acquire((FxDrawing *)drawing);
}

static void clear(gpointer data)
{
    FxDrawing *drawing = data;
    fx_svg_destroy(drawing->svg);
    g_bytes_unref(drawing->mended);
    g_free(drawing->name);
    g_rec_mutex_clear(&drawing->lock);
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
    fx_drawing_begin_fonts(drawing);
    g_autoptr(FxSvg) svg = fx_svg_open(drawing->mended, drawing->name, error);
    FxFrame *frame = svg ? fx_svg_draw(svg, size, place, clip, error) : NULL;
    fx_drawing_end_fonts(drawing);
    return frame;
}

FxColor fx_drawing_paper(G_GNUC_UNUSED const FxDrawing *drawing)
{
    return (FxColor){.r = 255, .g = 255, .b = 255, .a = 255};
}

const char *const *fx_drawing_notes(G_GNUC_UNUSED const FxDrawing *drawing)
{
    static const char *const none[] = {NULL};
    return none;
}

xmlDoc *fx_drawing_copy_document(const FxDrawing *drawing)
{
    return parse(drawing->mended);
}

RsvgHandle *fx_drawing_open_handle(const FxDrawing *drawing, GError **error)
{
    return fx_svg_open_handle(drawing->mended, drawing->name, error);
}

void fx_drawing_begin_fonts(const FxDrawing *drawing)
{
    g_rec_mutex_lock((GRecMutex *)&drawing->lock);
}

void fx_drawing_end_fonts(const FxDrawing *drawing)
{
    g_rec_mutex_unlock((GRecMutex *)&drawing->lock);
}
