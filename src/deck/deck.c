#include "deck/deck.h"

#include "base/limits.h"
#include "deck/command.h"
#include "deck/shape.h"
#include "deck/text.h"

static void destroy_mark(gpointer data)
{
    FxMark *mark = data;
    g_free(mark->text);
    g_free(mark->title);
    g_free(mark);
}

static void destroy_page(gpointer data)
{
    FxPage *page = data;
    g_ptr_array_unref(page->marks);
    g_free(page->title);
    g_free(page);
}

void fx_deck_destroy(FxDeck *deck)
{
    if (!deck)
        return;
    g_ptr_array_unref(deck->marks);
    g_ptr_array_unref(deck->pages);
    fx_package_destroy(deck->package);
    g_free(deck);
}

bool fx_page_shows(const FxPage *page, const FxPage *ancestor)
{
    while (page && page != ancestor && !fx_markup_has(page->part->root, "showMasterSp", "0 false"))
        page = page->parent;
    return page == ancestor;
}

// What is typed in the shape wins, since that is what its author sees.
static char *read_mark(const xmlNode *element)
{
    g_autofree char *typed = fx_text_of_shape(element);
    const xmlNode *identity = fx_shape_identity(element);
    const char *texts[] = {typed, fx_xml_get(identity, "descr"), fx_xml_get(identity, "title")};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i] && fx_command_is_opened(texts[i]))
            return g_strstrip(g_strdup(texts[i]));
    return NULL;
}

static bool find_marks(FxDeck *deck, FxPage *page, GError **error)
{
    FX_EACH_SHAPE_IN (element, page->shapes) {
        char *text = read_mark(element);
        if (!text)
            continue;
        const char *name = fx_xml_get(fx_shape_identity(element), "name");
        FxMark *mark = g_new(FxMark, 1);
        *mark = (FxMark){.shape = {.page = page, .element = element},
                         .text = text,
                         .title = g_strdup_printf("%s, shape '%s'", page->title, name ? name : "")};
        g_ptr_array_add(page->marks, mark);
        g_ptr_array_add(deck->marks, mark);
        if (deck->marks->len > FX_MAX_MARKS)
            return fx_refuse(error, "%s: past the limit of %d marks", page->title, FX_MAX_MARKS);
    }
    return true;
}

typedef struct {
    FxDeck *deck;
    GHashTable *pages; // the masters and layouts, by their parts
    GHashTable *seen;  // the keys of the slides' parts
    int masters;
} Reader;

static FxPage *read_page(Reader *reader, const char *name, FxPageKind kind, int number,
                         GError **error);

static bool read_ancestry(Reader *reader, FxPage *page, GError **error)
{
    static const char *const types[] = {[FX_PAGE_MASTER] = "theme",
                                        [FX_PAGE_LAYOUT] = "slideMaster",
                                        [FX_PAGE_SLIDE] = "slideLayout"};
    g_autofree char *name = fx_part_follow_type(page->part, types[page->kind]);
    if (!name)
        return true;
    if (page->kind == FX_PAGE_MASTER) {
        const FxDeckPart *theme = fx_package_read(reader->deck->package, name, error);
        page->theme = theme && fx_xml_is(theme->root, "theme") ? theme : NULL;
        return theme != NULL;
    }
    page->parent = read_page(reader, name, page->kind - 1, 0, error);
    page->theme = page->parent ? page->parent->theme : NULL;
    return page->parent != NULL;
}

static char *name_page(Reader *reader, const FxPage *page, int number)
{
    const char *name = fx_xml_get(page->shapes->parent, "name");
    if (page->kind == FX_PAGE_LAYOUT)
        return g_strdup_printf("layout '%s'", name ? name : page->part->name);
    if (page->kind == FX_PAGE_MASTER)
        return g_strdup_printf("master %d", ++reader->masters);
    return g_strdup_printf("slide %d", number);
}

static FxPage *read_page(Reader *reader, const char *name, FxPageKind kind, int number,
                         GError **error)
{
    static const char *const roots[] = {
        [FX_PAGE_MASTER] = "sldMaster", [FX_PAGE_LAYOUT] = "sldLayout", [FX_PAGE_SLIDE] = "sld"};
    FxDeck *deck = reader->deck;
    FxDeckPart *part = fx_package_read(deck->package, name, error);
    if (!part)
        return NULL;
    xmlNode *shapes = fx_markup_find(part->root, "cSld/spTree");
    if (!shapes || !fx_xml_is(part->root, roots[kind])) {
        fx_archive_refuse_damaged(fx_package_archive(deck->package), error,
                                  "%s is not the page that it should be", name);
        return NULL;
    }
    if (g_hash_table_contains(reader->pages, part))
        return g_hash_table_lookup(reader->pages, part);

    FxPage *page = g_new(FxPage, 1);
    *page = (FxPage){.kind = kind,
                     .part = part,
                     .shapes = shapes,
                     .marks = g_ptr_array_new_with_free_func(destroy_mark)};
    page->title = name_page(reader, page, number);
    g_ptr_array_add(deck->pages, page);
    if (kind != FX_PAGE_SLIDE)
        g_hash_table_insert(reader->pages, part, page);
    return read_ancestry(reader, page, error) && find_marks(deck, page, error) ? page : NULL;
}

// Reads the pages that a list such as sldMasterIdLst names.
static bool read_templates(Reader *reader, const FxDeckPart *owner, const char *list,
                           FxPageKind kind, GError **error)
{
    FX_EACH_CHILD (item, fx_markup_child(owner->root, list)) {
        g_autofree char *name = fx_part_follow(owner, fx_markup_link(item, "id"));
        const FxPage *page = name ? read_page(reader, name, kind, 0, error) : NULL;
        if (name && !page)
            return false;
        if (page && kind == FX_PAGE_MASTER &&
            !read_templates(reader, page->part, "sldLayoutIdLst", FX_PAGE_LAYOUT, error))
            return false;
    }
    return true;
}

static bool has_own_look(const FxPage *slide)
{
    return fx_markup_find(slide->part->root, "cSld/bg") ||
           fx_markup_find(slide->part->root, "clrMapOvr/overrideClrMapping");
}

static bool bears_on_a_mark(const FxPage *slide)
{
    bool shows_marks = false;
    for (const FxPage *page = slide->parent; page; page = page->parent)
        shows_marks |= page->marks->len > 0;
    return slide->marks->len > 0 || (shows_marks && has_own_look(slide));
}

// Most slides are let go at once, so that memory does not grow with the deck.
static bool read_slide(Reader *reader, const char *name, int number, GError **error)
{
    FxDeck *deck = reader->deck;
    if (!name || !g_hash_table_add(reader->seen, fx_archive_key(name)))
        return fx_archive_refuse_damaged(fx_package_archive(deck->package), error,
                                         "slide %d has no part of its own", number);
    FxPage *slide = read_page(reader, name, FX_PAGE_SLIDE, number, error);
    if (!slide)
        return false;
    slide->is_shown = true;
    if (slide->parent && !has_own_look(slide))
        ((FxPage *)slide->parent)->is_shown = true;
    if (!bears_on_a_mark(slide)) {
        FxDeckPart *part = slide->part;
        g_ptr_array_remove(deck->pages, slide);
        fx_part_forget(part);
    }
    return true;
}

static const FxDeckPart *read_presentation(FxPackage *package, GError **error)
{
    const FxDeckPart *top = fx_package_read(package, "", error);
    g_autofree char *name = top ? fx_part_follow_type(top, "officeDocument") : NULL;
    const FxDeckPart *presentation = name ? fx_package_read(package, name, error) : NULL;
    if (!top || (name && !presentation))
        return NULL;
    if (presentation && fx_xml_is(presentation->root, "presentation"))
        return presentation;
    fx_archive_refuse_foreign(fx_package_archive(package), error);
    return NULL;
}

FxDeck *fx_deck_open(const char *path, GError **error)
{
    g_autoptr(FxDeck) deck = g_new(FxDeck, 1);
    *deck = (FxDeck){.package = fx_package_open(path, error),
                     .pages = g_ptr_array_new_with_free_func(destroy_page),
                     .marks = g_ptr_array_new()};
    const FxDeckPart *presentation = deck->package ? read_presentation(deck->package, error) : NULL;
    if (!presentation)
        return NULL;
    const xmlNode *size = fx_markup_child(presentation->root, "sldSz");
    deck->slide = (FxBox){.width = MAX(1, fx_markup_number(size, "cx", 9144000)),
                          .height = MAX(1, fx_markup_number(size, "cy", 6858000))};

    g_autoptr(GHashTable) pages = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Reader reader = {.deck = deck, .pages = pages, .seen = seen};
    if (!read_templates(&reader, presentation, "sldMasterIdLst", FX_PAGE_MASTER, error))
        return NULL;
    int number = 0;
    FX_EACH_CHILD (item, fx_markup_child(presentation->root, "sldIdLst")) {
        g_autofree char *name = fx_part_follow(presentation, fx_markup_link(item, "id"));
        if (!read_slide(&reader, name, ++number, error))
            return NULL;
    }
    return g_steal_pointer(&deck);
}
