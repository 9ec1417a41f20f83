#include "deck/timing.h"

#include "deck/shape.h"

#include <math.h>

// A page may have two trees, as alternatives for different programs.
static GPtrArray *find_trees(const xmlNode *page)
{
    GPtrArray *trees = g_ptr_array_new();
    FX_EACH_CHILD (child, page) {
        if (fx_xml_is(child, "timing"))
            g_ptr_array_add(trees, child);
        FX_EACH_CHILD (choice, fx_xml_is(child, "AlternateContent") ? child : NULL)
            if (fx_markup_child(choice, "timing"))
                g_ptr_array_add(trees, fx_markup_child(choice, "timing"));
    }
    return trees;
}

static bool names_shape(const xmlNode *element, const char *id)
{
    return id && g_strcmp0(fx_xml_get(element, "spid"), id) == 0;
}

bool fx_timing_animates(FxDeckShape shape)
{
    const char *id = fx_xml_get(fx_shape_identity(shape.element), "id");
    g_autoptr(GPtrArray) trees = find_trees(shape.page->part->root);
    for (guint i = 0; i < trees->len; i++)
        FX_EACH_ELEMENT (element, (xmlNode *)trees->pdata[i])
            if (names_shape(element, id) && fx_xml_is_inside(element, "cBhvr"))
                return true;
    return false;
}

// The time node of the effect that holds an element, or NULL.
static xmlNode *effect_of(const xmlNode *element)
{
    while (element && !fx_xml_get(element, "presetClass"))
        element = element->parent;
    return (xmlNode *)element;
}

// What must go, of all that holds an element that names the shape; or NULL.
static xmlNode *find_stale_part(xmlNode *naming)
{
    if (fx_xml_is(naming, "bldP"))
        return naming;
    const xmlNode *effect = effect_of(naming);
    if (effect &&
        (fx_markup_has(effect, "presetClass", "mediacall") || fx_markup_child(naming, "txEl")))
        return effect->parent;
    bool is_media = fx_xml_is(naming, "spTgt") && fx_xml_is(naming->parent->parent, "cMediaNode");
    return is_media ? naming->parent->parent->parent : NULL;
}

static GPtrArray *find_stale(xmlNode *tree, const char *id)
{
    GPtrArray *stale = g_ptr_array_new();
    for (xmlNode *element = tree; element;) {
        xmlNode *part = names_shape(element, id) ? find_stale_part(element) : NULL;
        if (part && fx_xml_is(part, "bldP par video audio")) {
            while (stale->len > 0 && fx_markup_holds(part, stale->pdata[stale->len - 1]))
                g_ptr_array_set_size(stale, (int)stale->len - 1);
            g_ptr_array_add(stale, part);
            element = fx_xml_next_outside(part, tree);
        } else {
            element = fx_xml_next(element, tree);
        }
    }
    return stale;
}

// No list may be left empty, so a node goes with its last child.
static void remove_node(xmlNode *node, const xmlNode *tree)
{
    while (node->parent != tree &&
           (xmlChildElementCount(node->parent) == 1 || fx_xml_is(node, "cTn childTnLst")))
        node = node->parent;
    fx_xml_remove(node);
}

static bool has_node(const xmlNode *tree, const char *id)
{
    FX_EACH_ELEMENT (element, (xmlNode *)tree)
        if (fx_xml_is(element, "cTn") && g_strcmp0(fx_xml_get(element, "id"), id) == 0)
            return true;
    return false;
}

static void drop_references(xmlNode *tree, const char *id)
{
    FX_EACH_ELEMENT (element, tree) {
        xmlNode *awaited = fx_markup_child(element, "tn");
        if (awaited && !has_node(tree, fx_xml_get(awaited, "val"))) {
            fx_xml_remove(awaited);
            fx_xml_set(element, "evt", NULL);
        }
        if (names_shape(element, id) && effect_of(element)) // its group was a build of paragraphs
            fx_xml_set(effect_of(element), "grpId", NULL);
        if (names_shape(element, id) && fx_markup_child(element, "bg"))
            fx_xml_remove(fx_markup_child(element, "bg"));
    }
}

static xmlNode *list_children(xmlNode *container)
{
    xmlNode *node = fx_markup_child(container, "cTn");
    node = node ? node : fx_xml_add(container, "cTn");
    xmlNode *list = fx_markup_child(node, "childTnLst");
    if (list)
        return list;
    xmlNode *after = fx_markup_child(node, "subTnLst");
    list = fx_xml_add(node, "childTnLst");
    return after ? xmlAddPrevSibling(after, list) : list;
}

static xmlNode *add_first(double *last_id, xmlNode *list, const char *template,
                          const char *sequence)
{
    return fx_markup_add(list, list->children, template,
                         FX_VALUES("id", FX_WHOLE(++*last_id), "sequence", sequence));
}

static bool starts_by_itself(const xmlNode *group)
{
    FX_EACH_CHILD (condition, fx_markup_find(group, "cTn/stCondLst"))
        if (fx_markup_has(condition, "evt", "onBegin") || fx_markup_has(condition, "delay", "0"))
            return true;
    return false;
}

// The list of effects that begin as soon as the page is shown.
static xmlNode *find_opening(double *last_id, xmlNode *top)
{
    xmlNode *sequence = NULL;
    FX_EACH_CHILD (child, top)
        if (fx_markup_has(fx_markup_child(child, "cTn"), "nodeType", "mainSeq"))
            sequence = child;
    if (!sequence)
        sequence = add_first(last_id, top, "timing-sequence", "");
    xmlNode *groups = list_children(sequence), *group = xmlFirstElementChild(groups);
    if (!fx_xml_get(groups->parent, "id"))
        fx_xml_set(groups->parent, "id", FX_WHOLE(++*last_id));
    if (!starts_by_itself(group))
        group = add_first(last_id, groups, "timing-group", fx_xml_get(groups->parent, "id"));
    xmlNode *steps = list_children(group), *step = xmlFirstElementChild(steps);
    return list_children(step ? step : add_first(last_id, steps, "timing-step", ""));
}

// The list of effects among which the shape makes its entrance, or NULL.
static xmlNode *find_entrance(xmlNode *tree, const char *id)
{
    FX_EACH_ELEMENT (element, tree)
        if (names_shape(element, id) && !find_stale_part(element) &&
            fx_markup_has(effect_of(element), "presetClass", "entr"))
            return effect_of(element)->parent->parent;
    return NULL;
}

static void start_video(xmlNode *tree, const char *id, FxPlayback playback)
{
    double last_id = 0;
    FX_EACH_ELEMENT (element, tree)
        last_id = MAX(last_id, fx_markup_number(element, "id", 0));
    xmlNode *root = fx_markup_find(tree, "tnLst/par");
    if (!root && fx_markup_child(tree, "tnLst"))
        fx_xml_remove(fx_markup_child(tree, "tnLst"));
    if (!root)
        root = xmlFirstElementChild(add_first(&last_id, tree, "timing-root", ""));
    xmlNode *top = list_children(root);

    // What plays once must not be over before it appears.
    xmlNode *effects = playback.loops ? NULL : find_entrance(tree, id);
    effects = effects ? effects : find_opening(&last_id, top);
    fx_markup_add(effects, NULL, "timing-play",
                  FX_VALUES("id", FX_WHOLE(last_id + 1), "inner id", FX_WHOLE(last_id + 2),
                            "milliseconds", FX_WHOLE(MAX(1, 1000 * playback.seconds)), "shape",
                            id));
    xmlNode *video = fx_markup_add(top, NULL, "timing-video",
                                   FX_VALUES("id", FX_WHOLE(last_id + 3), "shape", id));
    if (!playback.loops) {
        fx_xml_set(fx_markup_find(video, "cMediaNode/cTn"), "repeatCount", NULL);
        fx_xml_set(fx_markup_find(video, "cMediaNode/cTn"), "fill", "hold");
    }
}

void fx_timing_update(xmlNode *page, const char *id, FxPlayback playback)
{
    g_autoptr(GPtrArray) trees = find_trees(page);
    if (trees->len == 0 && playback.seconds > 0) {
        xmlNode *later = fx_markup_child(page, "hf txStyles extLst"),
                *tree = fx_xml_add(page, "timing");
        g_ptr_array_add(trees, later ? xmlAddPrevSibling(later, tree) : tree);
    }
    for (guint t = 0; t < trees->len; t++) {
        xmlNode *tree = trees->pdata[t];
        g_autoptr(GPtrArray) stale = find_stale(tree, id);
        if (playback.seconds > 0)
            start_video(tree, id, playback);
        for (guint i = 0; i < stale->len; i++)
            remove_node(stale->pdata[i], tree);
        drop_references(tree, id);
        if (!fx_markup_child(tree, "tnLst"))
            fx_xml_remove(tree);
    }
}
