#include "deck/media.h"

#include "deck/timing.h"

#include <math.h>

static const char media_link[] = "http://schemas.microsoft.com/office/2007/relationships/media";

void fx_media_clear(FxMedia *media)
{
    g_clear_pointer(&media->loop, fx_sink_destroy);
    g_clear_pointer(&media->poster, fx_sink_destroy);
}

FxTransform fx_media_transform(FxDeckShape shape)
{
    FxTransform transform = fx_shape_transform(shape);
    if (fx_xml_is(shape.element, "pic"))
        return transform;
    FxTransform of_groups = fx_transform_to_page((FxTransform){0}, shape.element);
    transform.flips_across = of_groups.flips_across;
    transform.flips_down = of_groups.flips_down;
    return transform;
}

bool fx_media_check_shape(FxDeckShape shape, GError **error)
{
    if (!fx_xml_is(shape.element, "sp pic"))
        return fx_refuse(error, "a loop cannot replace a group, a line, a table or a chart; draw a "
                                "rectangle over it, and mark that");
    if (shape.page->kind != FX_PAGE_SLIDE && fx_shape_placeholder(shape.element))
        return fx_refuse(error, "this placeholder is only a prompt for the slides; mark it on a "
                                "slide, or draw a rectangle here");
    if (!fx_xml_get(fx_shape_identity(shape.element), "id"))
        return fx_refuse(error, "it has no id; draw the shape again");
    FxTransform seat = fx_transform_to_page(fx_shape_transform(shape), shape.element);
    if (!(seat.width >= 1 && seat.height >= 1 && isfinite(seat.width * seat.height)))
        return fx_refuse(error, "it has no width or no height");
    return true;
}

char *fx_media_part_of(FxDeckShape shape)
{
    const xmlNode *video = fx_markup_find(shape.element, "nvPicPr/nvPr/videoFile");
    const xmlNode *blip = fx_markup_find(shape.element, "blipFill/blip");
    return fx_part_follow(shape.page->part,
                          video ? fx_markup_link(video, "link") : fx_markup_link(blip, "embed"));
}

// The name comes from the recipe, so shapes with the same loop share one part.
static char *add_part(FxDeckPart *page, const FxMedia *media, const FxSink *file,
                      const char *extension)
{
    char *name = g_strdup_printf("ppt/media/loop-%016" PRIx64 ".%s", media->build, extension);
    g_autofree char *type =
        g_strconcat(g_str_equal(extension, "mp4") ? "video/" : "image/", extension, NULL);
    fx_package_add_file(page->package, name, type, fx_sink_temporary(file));
    return name;
}

static xmlNode *add_picture(FxDeckPart *page, xmlNode *before, FxTransform transform,
                            const char *image)
{
    FxBox box = {.x = transform.centre.x - transform.width / 2,
                 .y = transform.centre.y - transform.height / 2,
                 .width = transform.width,
                 .height = transform.height};
    xmlNode *picture =
        fx_markup_add(before->parent, before, "picture",
                      FX_VALUES("image", fx_part_link(page, "image", image), FX_BOX_VALUES(box)));
    xmlNode *xfrm = fx_markup_find(picture, "spPr/xfrm");
    fx_xml_set(xfrm, "rot", transform.degrees ? FX_WHOLE(transform.degrees * 60000) : NULL);
    fx_xml_set(xfrm, "flipH", transform.flips_across ? "1" : NULL);
    fx_xml_set(xfrm, "flipV", transform.flips_down ? "1" : NULL);
    return picture;
}

// A copy declares the namespaces that it needs, which the original's ancestors may have done.
static xmlNode *copy(const xmlNode *element)
{
    return xmlDocCopyNode((xmlNode *)element, element->doc, 1);
}

static xmlNode *take_identity(xmlNode *picture, const xmlNode *old, const char *description)
{
    xmlNode *identity =
        xmlAddPrevSibling(fx_markup_find(picture, "nvPicPr/*"), copy(fx_shape_identity(old)));
    g_autofree char *clean = fx_markup_clean(description);
    if (g_strcmp0(fx_xml_get(identity, "title"), description) == 0)
        fx_xml_set(identity, "title", NULL);
    fx_xml_set(identity, "descr", clean);
    xmlNode *click = fx_markup_child(identity, "hlinkClick");
    if (fx_markup_has(click, "action", "ppaction://media"))
        fx_xml_remove(click);
    return identity;
}

// Such as a border or round corners, which someone gave a loop that was there before.
static void take_styling(xmlNode *picture, const xmlNode *old)
{
    const xmlNode *old_properties = fx_markup_child(old, "spPr");
    xmlNode *properties = fx_markup_child(picture, "spPr");
    if (fx_markup_child(old_properties, "prstGeom custGeom"))
        fx_xml_remove(fx_markup_child(properties, "prstGeom"));
    FX_EACH_CHILD (property, old_properties)
        if (!fx_xml_is(property, "xfrm"))
            xmlAddChild(properties, copy(property));
}

static void attach_video(FxDeckPart *page, xmlNode *identity, const char *name)
{
    xmlNode *properties = identity->parent;
    fx_xml_remove(fx_markup_child(properties, "nvPr"));
    const char *media = fx_part_link(page, media_link, name);
    fx_markup_add(properties, NULL, "video-properties",
                  FX_VALUES("media", media, "video", fx_part_link(page, "video", name)));
    if (!fx_markup_child(identity, "hlinkClick"))
        fx_markup_add(identity, identity->children, "video-click", NULL);
}

static void list_links(const xmlNode *top, GHashTable *ids)
{
    FX_EACH_ELEMENT (element, (xmlNode *)top)
        for (const xmlAttr *attribute = element->properties; attribute; attribute = attribute->next)
            if (fx_markup_is_link(attribute))
                g_hash_table_add(ids, (char *)fx_xml_value(attribute));
}

static void remove_shape(FxDeckPart *page, xmlNode *old)
{
    g_autoptr(GHashTable) dropped = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) kept = g_hash_table_new(g_str_hash, g_str_equal);
    list_links(old, dropped);
    xmlUnlinkNode(old);
    list_links(page->root, kept);
    g_autoptr(GList) ids = g_hash_table_get_keys(dropped);
    for (const GList *id = ids; id; id = id->next)
        if (!g_hash_table_contains(kept, id->data))
            fx_part_unlink(page, id->data);
    xmlFreeNode(old);
}

// A shape that has an alternative for other programs goes together with it.
static xmlNode *with_alternatives(xmlNode *element)
{
    bool is_alone =
        fx_xml_is(element->parent, "Choice") && xmlChildElementCount(element->parent) == 1;
    return is_alone ? element->parent->parent : element;
}

void fx_media_put(const FxMedia *media, FxDeckShape shape, const char *description)
{
    FxDeckPart *page = shape.page->part;
    g_autofree char *loop = add_part(page, media, media->loop, media->poster ? "mp4" : "gif");
    g_autofree char *poster = media->poster ? add_part(page, media, media->poster, "png") : NULL;
    xmlNode *old = with_alternatives(shape.element);
    xmlNode *picture = add_picture(page, old, fx_media_transform(shape), poster ? poster : loop);
    xmlNode *identity = take_identity(picture, shape.element, description);
    if (fx_xml_is(shape.element, "pic"))
        take_styling(picture, shape.element);
    if (poster)
        attach_video(page, identity, loop);
    fx_markup_tidy(picture);
    remove_shape(page, old);
    fx_timing_update(page->root, fx_xml_get(identity, "id"),
                     (FxPlayback){.seconds = poster ? media->seconds : 0, .loops = media->loops});
    page->is_changed = true;
}
