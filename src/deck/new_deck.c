#include "deck/new_deck.h"

#include "deck/master.h"

#include <math.h>

enum { FIRST_SLIDE_ID = 256, SHORTEST_SIDE = 914400, LONGEST_SIDE = 51206400 };

typedef struct {
    FxDeckPart *presentation;
    const FxDeckPart *layout, *notes_master;
    FxBox slide;
    const FxSlide *first;
} Maker;

void fx_slide_destroy(FxSlide *slide)
{
    if (!slide)
        return;
    fx_media_clear(&slide->media);
    g_free(slide->description);
    g_free(slide->notes);
    g_free(slide);
}

static FxBox box_of(FxSize size)
{
    return (FxBox){.width = size.width, .height = size.height};
}

// It fits in PowerPoint's widescreen slide, upright or on its side, as far as its limits allow.
static FxBox size_slide(FxSize size)
{
    double longer = MAX(size.width, size.height), shorter = MIN(size.width, size.height);
    double scale = MAX(MIN(12192000 / longer, 6858000 / shorter), SHORTEST_SIDE / shorter);
    return (FxBox){.width = MIN(round(size.width * scale), LONGEST_SIDE),
                   .height = MIN(round(size.height * scale), LONGEST_SIDE)};
}

static void add_notes(Maker *maker, FxDeckPart *page, const char *words, int number)
{
    if (!maker->notes_master)
        maker->notes_master =
            fx_master_add_for_notes(maker->presentation, maker->slide, maker->first);
    g_autofree char *name = g_strdup_printf("ppt/notesSlides/notesSlide%d.xml", number);
    FxDeckPart *notes = fx_package_add(
        page->package, name, FX_OFFICE_TYPE "presentationml.notesSlide+xml", "notes", NULL);
    xmlNode *body =
        fx_markup_child(xmlLastElementChild(fx_markup_find(notes->root, "cSld/spTree")), "txBody");
    g_auto(GStrv) lines = g_strsplit(words, "\n", -1);
    for (GStrv line = lines; *line; line++)
        if (**line || line[1])
            fx_markup_add(body, NULL, "paragraph", FX_VALUES("words", *line));
    fx_part_link(notes, "notesMaster", maker->notes_master->name);
    fx_part_link(notes, "slide", page->name);
    fx_part_link(page, "notesSlide", name);
}

static void add_slide(Maker *maker, const FxSlide *slide, int number)
{
    FxDeckPart *presentation = maker->presentation;
    g_autofree char *name = g_strdup_printf("ppt/slides/slide%d.xml", number);
    FxBox box = fx_box_fit(box_of(slide->size), maker->slide);
    FxDeckPart *part =
        fx_package_add(presentation->package, name, FX_OFFICE_TYPE "presentationml.slide+xml",
                       "slide", FX_VALUES(FX_BOX_VALUES(box)));
    fx_part_link(part, "slideLayout", maker->layout->name);
    fx_markup_add(fx_markup_child(presentation->root, "sldIdLst"), NULL, "slide-id",
                  FX_VALUES("id", FX_WHOLE(FIRST_SLIDE_ID + number - 1), "link",
                            fx_part_link(presentation, "slide", name)));

    FxPage page = {
        .kind = FX_PAGE_SLIDE, .part = part, .shapes = fx_markup_find(part->root, "cSld/spTree")};
    if (!fx_colors_match(slide->background, maker->first->background))
        fx_markup_add(page.shapes->parent, page.shapes, "background",
                      FX_VALUES("color", FX_HEX(slide->background)));
    FxDeckShape seat = {.page = &page, .element = fx_markup_child(page.shapes, "sp")};
    fx_media_put(&slide->media, seat, slide->description);
    if (slide->notes && *slide->notes)
        add_notes(maker, part, slide->notes, number);
}

static void add_properties(FxDeckPart *top, FxDeckPart *presentation, int count)
{
    static const struct {
        const char *name, *content_type, *template, *link;
    } parts[] = {
        {"docProps/app.xml", FX_OFFICE_TYPE "extended-properties+xml", "application",
         "extended-properties"},
        {"docProps/core.xml", "application/vnd.openxmlformats-package.core-properties+xml", "core",
         "http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties"},
        {"ppt/presProps.xml", FX_OFFICE_TYPE "presentationml.presProps+xml",
         "presentation-properties", "presProps"},
        {"ppt/viewProps.xml", FX_OFFICE_TYPE "presentationml.viewProps+xml", "view-properties",
         "viewProps"},
        {"ppt/tableStyles.xml", FX_OFFICE_TYPE "presentationml.tableStyles+xml", "table-styles",
         "tableStyles"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        fx_package_add(top->package, parts[i].name, parts[i].content_type, parts[i].template,
                       FX_VALUES("slides", FX_WHOLE(count)));
        fx_part_link(g_str_has_prefix(parts[i].name, "ppt/") ? presentation : top, parts[i].link,
                     parts[i].name);
    }
}

FxSink *fx_new_deck_write(const char *path, const FxSlide *const *slides, int count,
                          FxRecipe recipe, GError **error)
{
    g_autoptr(FxPackage) package = fx_package_create(path);
    Maker maker = {.slide = size_slide(slides[0]->size), .first = slides[0]};
    maker.presentation = fx_package_add(package, "ppt/presentation.xml",
                                        FX_OFFICE_TYPE "presentationml.presentation.main+xml",
                                        "presentation", FX_VALUES(FX_BOX_VALUES(maker.slide)));
    FxDeckPart *top = fx_package_read(package, "", NULL);
    fx_part_link(top, "officeDocument", maker.presentation->name);
    maker.layout = fx_master_add(maker.presentation, maker.slide, maker.first);
    for (int i = 0; i < count; i++)
        add_slide(&maker, slides[i], i + 1);
    add_properties(top, maker.presentation, count);
    return fx_package_write(package, path, recipe, error);
}
