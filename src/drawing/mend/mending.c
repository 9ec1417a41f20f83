#include "drawing/mend/mending.h"

#include "base/limits.h"
#include "drawing/css/color.h"
#include "drawing/document.h"
#include "drawing/references.h"

#include <string.h>

enum { MAX_NOTES = 12 };
// One unit of work is about one selector tried, or one byte of style.
enum { WORK_FOR_A_DRAWING = 30000000, WORK_FOR_AN_ELEMENT = 600 };

FxLoading fx_loading_start(const FxDrawingSource *source)
{
    return (FxLoading){
        .source = source,
        .fonts = fx_font_set_create(),
        .notes = g_ptr_array_new_null_terminated(1, g_free, TRUE),
        .inputs = g_ptr_array_new_null_terminated(1, g_free, TRUE),
        .work_left = WORK_FOR_A_DRAWING + 2 * (int64_t)g_bytes_get_size(source->bytes),
        .bytes_left = FX_MAX_DRAWING_BYTES - (int64_t)g_bytes_get_size(source->bytes),
        .elements_left = FX_MAX_DRAWING_ELEMENTS,
        .pixels_left = FX_MAX_DRAWING_PIXELS};
}

void fx_mending_note(FxMending *mending, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const FxLoading *loading = mending->loading;
    fx_notes_add(loading->notes, "'%s' %s", loading->source->name,
                 loading->notes->len < MAX_NOTES ? rest : "has more that cannot be drawn");
}

xmlNode *fx_mending_create(FxMending *mending, const char *name)
{
    return xmlNewDocNode(mending->root->doc, mending->root->ns, BAD_CAST name, NULL);
}

void fx_mending_define(FxMending *mending, xmlNode *element)
{
    if (!mending->definitions)
        mending->definitions = fx_xml_add(mending->root, "defs");
    fx_xml_set_printf(element, "id", "fx-mended-%d", ++mending->loading->last_id);
    xmlAddChild(mending->definitions, element);
}

static bool check_budgets(const FxLoading *loading, GError **error)
{
    const char *name = loading->source->name;
    if (loading->bytes_left < 0)
        return fx_document_refuse_bytes(name, error);
    if (loading->elements_left < 0)
        return fx_document_refuse_elements(name, error);
    if (loading->pixels_left < 0)
        return fx_refuse(error, "'%s' is past the limit of %d megapixels in all its images", name,
                         FX_MAX_DRAWING_PIXELS / 1000000);
    if (loading->work_left < 0)
        return fx_refuse(error, "'%s' is too intricate: its styles or masks would take too long",
                         name);
    return true;
}

// The time that Pango takes grows with the square of a text's length.
static bool check_texts(const FxMending *mending, GError **error)
{
    enum { BYTES_FOR_AN_ELEMENT = 16 };
    size_t total = 0;
    for (xmlNode *element = mending->root; element;) {
        if (!fx_xml_is(element, "text foreignObject")) {
            element = fx_xml_next(element, mending->root);
            continue;
        }
        g_autofree char *words = fx_xml_text(element);
        size_t bytes = strlen(words);
        total += bytes;
        FX_EACH_ELEMENT (inner, element)
            bytes += BYTES_FOR_AN_ELEMENT;
        if (bytes > FX_MAX_LABEL_TEXT || total > FX_MAX_DRAWING_TEXT)
            return fx_refuse(
                error, "'%s' is past the limit of %d KiB in one text or label, or %d MiB in all",
                mending->loading->source->name, FX_MAX_LABEL_TEXT >> 10, FX_MAX_DRAWING_TEXT >> 20);
        element = fx_xml_next_outside(element, mending->root);
    }
    return true;
}

static void weigh_letters(FxMending *mending)
{
    FX_EACH_ELEMENT (element, mending->root) {
        if (!fx_xml_is(element, "text"))
            continue;
        FxColor color = fx_style_color(element, fx_style_inherit(element, "fill"));
        g_autofree char *words = fx_xml_text(element);
        mending->loading->dark_letters +=
            g_utf8_strlen(words, -1) * (fx_color_luminance(color) < 0.18 ? 1 : -1);
    }
}

static bool mend_styled(FxMending *mending, const FxStylesheet *sheet, FxSize *size, GError **error)
{
    fx_mend_structure(mending);
    if (!check_texts(mending, error))
        return false;
    fx_mend_fonts(mending, sheet);
    fx_mend_shapes(mending);
    fx_mend_texts(mending);
    fx_mend_labels(mending);
    fx_mend_dark_filter(mending);
    fx_mend_emoji(mending);
    fx_mend_filters(mending);
    fx_mend_masks(mending);
    fx_mend_pictures(mending);
    weigh_letters(mending);
    fx_note_missing_fonts(mending, sheet);
    if (!check_budgets(mending->loading, error) ||
        !fx_references_check(mending->root->doc, mending->loading->source->name, error))
        return false;
    return fx_mend_root(mending, size, error);
}

xmlDoc *fx_mend(FxLoading *loading, GBytes *bytes, const char *path, int depth, FxSize *size,
                GError **error)
{
    g_autoptr(xmlDoc) document =
        fx_document_read(bytes, loading->source->name, loading->notes, error);
    if (!document)
        return NULL;
    xmlNode *root = xmlDocGetRootElement(document);
    FX_EACH_ELEMENT (element, root) {
        loading->elements_left--;
        loading->work_left += WORK_FOR_AN_ELEMENT;
    }
    g_autoptr(FxStyles) styles = fx_styles_apply(document, &loading->work_left);
    if (!check_budgets(loading, error))
        return NULL;
    FxMending mending = {.loading = loading,
                         .path = path,
                         .depth = depth,
                         .root = root,
                         .type = fx_type_create(loading->fonts)};
    bool is_mended = mend_styled(&mending, fx_styles_sheet(styles), size, error);
    g_clear_pointer(&mending.pictures, g_hash_table_unref);
    fx_type_destroy(mending.type);
    return is_mended ? g_steal_pointer(&document) : NULL;
}
