#include "deck/master.h"

#include <math.h>

// Masters and layouts share one range of ids, which starts here.
static const double first_id = 0x1p31;
static const FxBox usual_slide = {.width = 12192000, .height = 6858000};

typedef struct {
    const char *type, *name, *anchor;
    int index;
    FxBox box; // in shares of the slide
} Placeholder;

static const Placeholder heading = {"title", "Title", "ctr", 0, {0.07, 0.06, 0.86, 0.18}};
static const Placeholder body = {"body", "Text", "t", 1, {0.07, 0.27, 0.86, 0.63}};
static const Placeholder content = {"obj", "Content", "t", 1, {0.07, 0.27, 0.86, 0.63}};
static const Placeholder title = {"ctrTitle", "Title", "b", 0, {0.07, 0.2, 0.86, 0.34}};
static const Placeholder subtitle = {"subTitle", "Subtitle", "t", 1, {0.07, 0.56, 0.86, 0.2}};

static const struct {
    const char *type, *name;
    const Placeholder *placeholders[2];
} layouts[] = {{"title", "Title Slide", {&title, &subtitle}},
               {"obj", "Title and Content", {&heading, &content}},
               {"titleOnly", "Title Only", {&heading}},
               {"blank", "Blank", {0}}};

const char *fx_master_hex(char text[7], FxColor color)
{
    g_snprintf(text, 7, "%02X%02X%02X", color.r, color.g, color.b);
    return text;
}

FxBox fx_box_fit(FxBox shape, FxBox room)
{
    double scale = MIN(room.width / shape.width, room.height / shape.height);
    return (FxBox){.x = room.x + (room.width - scale * shape.width) / 2,
                   .y = room.y + (room.height - scale * shape.height) / 2,
                   .width = scale * shape.width,
                   .height = scale * shape.height};
}

// Those that the scene lacks go round the hues from its main colour, at a middling lightness.
static FxColor accent(const FxSlide *look, int index)
{
    if (look->colors[index].a)
        return look->colors[index];
    FxOklch main = fx_color_to_oklch(look->colors[0].a ? look->colors[0] : look->background);
    return fx_color_from_oklch(
        (FxOklch){.lightness = fx_color_is_dark(look->background) ? 0.76 : 0.56,
                  .chroma = CLAMP(main.chroma, 0.1, 0.15),
                  .hue = fmod(main.hue + 360.0 * index / FX_THEME_ACCENTS, 360)});
}

static void add_theme(FxDeckPart *owner, const char *name, const FxSlide *look)
{
    bool is_dark = fx_color_is_dark(look->background);
    FxOklch paper = fx_color_to_oklch(look->background), ink = paper;
    ink.lightness = is_dark ? 0.98 : 0.18;
    ink.chroma = MIN(ink.chroma, 0.01);
    FxColor papers[] = {look->background,
                        fx_color_mix(look->background, fx_color_from_oklch(ink), 0.1)};
    FxColor inks[] = {fx_color_from_oklch(ink),
                      fx_color_mix(fx_color_from_oklch(ink), look->background, 0.25)};
    const FxColor *darks = is_dark ? papers : inks, *lights = is_dark ? inks : papers;
    fx_package_add(owner->package, name, FX_OFFICE_TYPE "theme+xml", "theme",
                   FX_VALUES("dk1", FX_HEX(darks[0]), "dk2", FX_HEX(darks[1]), "lt1",
                             FX_HEX(lights[0]), "lt2", FX_HEX(lights[1]), "accent1",
                             FX_HEX(accent(look, 0)), "accent2", FX_HEX(accent(look, 1)), "accent3",
                             FX_HEX(accent(look, 2)), "accent4", FX_HEX(accent(look, 3)), "accent5",
                             FX_HEX(accent(look, 4)), "accent6", FX_HEX(accent(look, 5))));
    fx_part_link(owner, "theme", name);
}

static void add_placeholder(FxDeckPart *page, const Placeholder *placeholder, FxBox slide)
{
    xmlNode *shapes = fx_markup_find(page->root, "cSld/spTree");
    FxBox box = {.x = placeholder->box.x * slide.width,
                 .y = placeholder->box.y * slide.height,
                 .width = placeholder->box.width * slide.width,
                 .height = placeholder->box.height * slide.height};
    xmlNode *shape = fx_markup_add(shapes, NULL, "placeholder",
                                   FX_VALUES("id", FX_WHOLE(xmlChildElementCount(shapes)), "name",
                                             placeholder->name, "type", placeholder->type, "index",
                                             FX_WHOLE(placeholder->index), "anchor",
                                             placeholder->anchor, FX_BOX_VALUES(box)));
    if (placeholder == &subtitle)
        fx_markup_add(fx_markup_find(shape, "txBody/lstStyle"), NULL, "no-bullets", NULL);
}

static const FxDeckPart *add_layout(FxDeckPart *master, int index, FxBox slide)
{
    g_autofree char *name = g_strdup_printf("ppt/slideLayouts/slideLayout%d.xml", index + 1);
    FxDeckPart *layout = fx_package_add(
        master->package, name, FX_OFFICE_TYPE "presentationml.slideLayout+xml", "layout",
        FX_VALUES("type", layouts[index].type, "name", layouts[index].name));
    for (int i = 0; i < 2 && layouts[index].placeholders[i]; i++)
        add_placeholder(layout, layouts[index].placeholders[i], slide);
    fx_part_link(layout, "slideMaster", master->name);
    fx_markup_add(fx_markup_child(master->root, "sldLayoutIdLst"), NULL, "layout-id",
                  FX_VALUES("id", FX_WHOLE(first_id + 1 + index), "link",
                            fx_part_link(master, "slideLayout", name)));
    return layout;
}

// In hundredths of a point, for type that has this many points on the usual slide.
static double font_size(double points, FxBox slide)
{
    return 100 *
           MAX(8, round(points * sqrt(MIN(1, fx_box_area(slide) / fx_box_area(usual_slide)))));
}

const FxDeckPart *fx_master_add(FxDeckPart *presentation, FxBox slide, const FxSlide *look)
{
    bool is_dark = fx_color_is_dark(look->background);
    FxDeckPart *master = fx_package_add(
        presentation->package, "ppt/slideMasters/slideMaster1.xml",
        FX_OFFICE_TYPE "presentationml.slideMaster+xml", "master",
        FX_VALUES("paper", is_dark ? "dk" : "lt", "ink", is_dark ? "lt" : "dk", "title size",
                  FX_WHOLE(font_size(40, slide)), "body size", FX_WHOLE(font_size(24, slide)),
                  "lesser size", FX_WHOLE(font_size(20, slide))));
    add_placeholder(master, &heading, slide);
    add_placeholder(master, &body, slide);
    const FxDeckPart *layout = NULL;
    for (int i = 0; i < (int)G_N_ELEMENTS(layouts); i++)
        layout = add_layout(master, i, slide);
    add_theme(master, "ppt/theme/theme1.xml", look);
    fx_markup_add(fx_markup_child(presentation->root, "sldMasterIdLst"), NULL, "master-id",
                  FX_VALUES("id", FX_WHOLE(first_id), "link",
                            fx_part_link(presentation, "slideMaster", master->name)));
    fx_part_link(presentation, "theme", "ppt/theme/theme1.xml");
    return layout;
}

const FxDeckPart *fx_master_add_for_notes(FxDeckPart *presentation, FxBox slide,
                                          const FxSlide *look)
{
    static const FxBox page = {.width = 6858000, .height = 9144000};
    static const Placeholder notes = {"body", "Notes", "t", 1, {0.1, 0.5, 0.8, 0.42}};
    FxBox picture =
        fx_box_fit(slide, (FxBox){.x = 685800, .y = 914400, .width = 5486400, .height = 3429000});
    FxDeckPart *master = fx_package_add(presentation->package, "ppt/notesMasters/notesMaster1.xml",
                                        FX_OFFICE_TYPE "presentationml.notesMaster+xml",
                                        "notes-master", FX_VALUES(FX_BOX_VALUES(picture)));
    add_placeholder(master, &notes, page);
    FxSlide printed = *look;
    printed.background = FX_RGB(0xffffff);
    add_theme(master, "ppt/theme/theme2.xml", &printed);
    fx_markup_add(presentation->root, fx_markup_child(presentation->root, "sldIdLst"),
                  "notes-master-id",
                  FX_VALUES("link", fx_part_link(presentation, "notesMaster", master->name)));
    return master;
}
