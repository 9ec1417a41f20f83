#include "drawing/references.h"

#include "base/limits.h"
#include "drawing/css/declarations.h"
#include "drawing/document.h"

#include <string.h>

GHashTable *fx_references_index(xmlDoc *document)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    xmlNode *root = xmlDocGetRootElement(document);
    FX_EACH_ELEMENT (element, root) {
        const char *id = fx_xml_get(element, "id");
        if (id && !g_hash_table_contains(index, id))
            g_hash_table_insert(index, g_strdup(id), element);
    }
    return index;
}

xmlNode *fx_references_follow(GHashTable *index, const char *reference)
{
    g_autofree char *address = fx_css_url(reference);
    const char *target = address ? address : reference;
    return target && target[0] == '#' ? g_hash_table_lookup(index, target + 1) : NULL;
}

typedef struct {
    GHashTable *index;
    GHashTable *counts; // of each element that is referred to; it is 0 while that is being counted
} Counting;

static int count_with_copies(Counting *counting, xmlNode *top, int depth);

static int count_copies(Counting *counting, const char *reference, const char *kinds, int depth)
{
    xmlNode *target = fx_references_follow(counting->index, reference);
    if (!target || (kinds && !fx_xml_is(target, kinds)))
        return 0;
    if (g_hash_table_contains(counting->counts, target))
        return GPOINTER_TO_INT(g_hash_table_lookup(counting->counts, target));
    g_hash_table_insert(counting->counts, target, NULL);
    int count = count_with_copies(counting, target, depth + 1);
    g_hash_table_insert(counting->counts, target, GINT_TO_POINTER(count));
    return count;
}

// Stops counting just past the limit.
static int count_with_copies(Counting *counting, xmlNode *top, int depth)
{
    int64_t count = depth > FX_MAX_DRAWING_DEPTH ? FX_MAX_DRAWING_ELEMENTS : 0;
    for (xmlNode *element = top; element && count <= FX_MAX_DRAWING_ELEMENTS;
         element = fx_xml_next(element, top)) {
        count++;
        if (fx_xml_is(element, "use feImage"))
            count += count_copies(counting, fx_xml_get(element, "href"), NULL, depth);
        for (const xmlAttr *attribute = element->properties; attribute;
             attribute = attribute->next) {
            const char *at = fx_xml_value(attribute);
            for (; (at = strstr(at, "url(")) && count <= FX_MAX_DRAWING_ELEMENTS; at += 4) {
                g_autofree char *reference = g_strndup(at, strnlen(at, 256));
                count += count_copies(counting, reference, "mask pattern marker clipPath", depth);
            }
        }
    }
    return (int)MIN(count, FX_MAX_DRAWING_ELEMENTS + 1);
}

bool fx_references_check(xmlDoc *document, const char *name, GError **error)
{
    g_autoptr(GHashTable) index = fx_references_index(document);
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Counting counting = {.index = index, .counts = counts};
    if (count_with_copies(&counting, xmlDocGetRootElement(document), 0) > FX_MAX_DRAWING_ELEMENTS)
        return fx_document_refuse_elements(name, error);
    return true;
}
