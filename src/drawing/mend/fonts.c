// The fonts that a drawing brings, by @font-face.
#include "drawing/mend/mending.h"

#include "drawing/css/declarations.h"

#include <string.h>

static char *find_family(const GArray *face)
{
    const char *family = fx_declarations_find(face, "font-family");
    return fx_css_unquote(family ? family : "");
}

static bool add_face(FxMending *mending, const GArray *face, const char *family)
{
    const char *list = fx_declarations_find(face, "src");
    FxFaceName name = {.family = family,
                       .weight = fx_type_weight(fx_declarations_find(face, "font-weight"), 400),
                       .is_italic =
                           fx_css_is(fx_declarations_find(face, "font-style"), "italic oblique")};
    g_auto(GStrv) sources = fx_css_split(list ? list : "", ",");
    for (char **source = sources; *source; source++) {
        g_autofree char *address = fx_css_url(*source);
        g_autofree char *path = NULL;
        const char *fault;
        g_autoptr(GBytes) file = address ? fx_mending_read(mending, address, &path, &fault) : NULL;
        if (file && fx_font_set_add(mending->loading->fonts, name, file))
            return true;
    }
    return false;
}

void fx_mend_fonts(FxMending *mending, const FxStylesheet *sheet)
{
    const GPtrArray *faces = fx_stylesheet_font_faces(sheet);
    g_autoptr(GHashTable) failed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < faces->len; i++) {
        g_autofree char *family = find_family(faces->pdata[i]);
        if (*family && !add_face(mending, faces->pdata[i], family))
            g_hash_table_add(failed, g_steal_pointer(&family));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, failed);
    for (gpointer family; g_hash_table_iter_next(&each, &family, NULL);)
        if (!fx_font_set_has(mending->loading->fonts, family))
            fx_type_add_missing(mending->type, family);
}

void fx_note_missing_fonts(FxMending *mending, const FxStylesheet *sheet)
{
    const GPtrArray *faces = fx_stylesheet_font_faces(sheet);
    for (guint i = 0; i < faces->len; i++) {
        g_autofree char *family = find_family(faces->pdata[i]);
        g_autofree char *shown = fx_address_for_people(family);
        if (fx_type_has_missed(mending->type, family))
            fx_mending_note(mending, "does not hold its font '%s', so another stands in", shown);
    }
    const GPtrArray *imports = fx_stylesheet_imports(sheet);
    for (guint i = 0; i < imports->len; i++) {
        g_autofree char *shown = fx_address_for_people(imports->pdata[i]);
        fx_mending_note(mending, "imports the style sheet '%s', which is left out", shown);
    }
}
