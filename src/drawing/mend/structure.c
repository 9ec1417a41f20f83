// Which elements are drawn at all.
#include "drawing/mend/mending.h"

#include <string.h>

#define SVG_NAMESPACE "http://www.w3.org/2000/svg"

// Browsers pass over requiredFeatures, and know only the extension that is HTML.
static bool suits_a_browser(const xmlNode *element)
{
    const char *extensions = fx_xml_get(element, "requiredExtensions");
    const char *languages = fx_xml_get(element, "systemLanguage");
    return !fx_xml_is(element, "title desc metadata") &&
           (!extensions || strstr(extensions, "xhtml")) && (!languages || strstr(languages, "en"));
}

// Leaves only the child that a browser would draw, and returns it. This takes away the words that
// draw.io puts in place of each label, and its notice that they are missing.
static xmlNode *choose_in_switch(xmlNode *element)
{
    xmlNode *chosen = xmlFirstElementChild(element);
    while (chosen && !suits_a_browser(chosen))
        chosen = xmlNextElementSibling(chosen);
    for (xmlNode *child = element->children, *next; child; child = next) {
        next = child->next;
        if (child != chosen && !fx_xml_is(child, "title desc metadata"))
            fx_xml_remove(child);
    }
    if (chosen) {
        fx_xml_set(chosen, "requiredFeatures", NULL);
        fx_xml_set(chosen, "requiredExtensions", NULL);
        fx_xml_set(chosen, "systemLanguage", NULL);
    }
    return chosen;
}

// Returns what now stands in its place.
static xmlNode *resolve_switch(xmlNode *element)
{
    xmlNode *chosen = choose_in_switch(element);
    xmlNodeSetName(element, BAD_CAST "g");
    if (!fx_xml_is(chosen, "foreignObject") || element->properties || element->nsDef)
        return element;
    xmlUnlinkNode(chosen);
    xmlFreeNode(xmlReplaceNode(element, chosen));
    return chosen;
}

// A file cut out of a page has often lost its namespaces.
static void mend_link(xmlNode *element)
{
    g_autofree char *address = g_strdup(fx_xml_get(element, "xlink:href"));
    fx_xml_set(element, "xlink:href", NULL);
    if (address)
        fx_xml_set(element, "href", address);
    // Of two, the one with no namespace counts.
    xmlAttr *old = xmlHasNsProp(element, BAD_CAST "href", BAD_CAST "http://www.w3.org/1999/xlink");
    if (old && xmlHasNsProp(element, BAD_CAST "href", NULL))
        xmlRemoveProp(old);
}

// Says why, if it is not.
static bool can_be_drawn(FxMending *mending, const xmlNode *element)
{
    const char *address = fx_xml_get(element, "href");
    if (address && address[0] != '#' && fx_xml_is(element, "use include")) {
        g_autofree char *shown = fx_address_for_people(address);
        fx_mending_note(mending, "uses a part of the file '%s', which is left out", shown);
        return false;
    }
    if (fx_xml_is(element, "textPath"))
        fx_mending_note(mending, "has text along a path, which is left out");
    else if (fx_xml_is(element, "script"))
        fx_mending_note(mending, "has a script, which is not run");
    else if (fx_xml_is(element, "video audio canvas iframe object embed input select textarea"))
        fx_mending_note(mending, "has HTML's <%s>, which is left out", (const char *)element->name);
    else
        return !fx_xml_is(element, "include");
    return false;
}

static bool is_board(const xmlNode *element)
{
    const char *animation = fx_style_get(element, "animation");
    return animation && strstr(animation, "d2Transition");
}

// D2's boards take turns in one file. Of steps, which each add to the one before, the last is left,
// and otherwise the first.
static void choose_board(FxMending *mending, xmlNode *parent)
{
    g_autoptr(GPtrArray) boards = g_ptr_array_new();
    bool are_steps = true;
    unsigned long parts = 0;
    FX_EACH_CHILD (child, parent) {
        if (!is_board(child))
            continue;
        g_ptr_array_add(boards, child);
        are_steps &= xmlChildElementCount(child) >= parts;
        parts = xmlChildElementCount(child);
    }
    if (boards->len < 2)
        return;
    fx_mending_note(mending, "has %u boards that take turns, of which only the %s is shown",
                    boards->len, are_steps ? "last" : "first");
    g_ptr_array_remove_index(boards, are_steps ? boards->len - 1 : 0);
    // The others are only hidden, since they may hold markers that all share.
    for (guint i = 0; i < boards->len; i++)
        fx_style_set(boards->pdata[i], "opacity", "0");
}

void fx_mend_structure(FxMending *mending)
{
    xmlNode *root = mending->root;
    if (!root->ns)
        xmlNewNs(root, BAD_CAST SVG_NAMESPACE, NULL);
    for (xmlNode *element = root; element;) {
        mend_link(element);
        if (!can_be_drawn(mending, element)) {
            xmlNode *unwanted = element;
            element = fx_xml_next_outside(element, root);
            fx_xml_remove(unwanted);
            continue;
        }
        if (fx_xml_is(element, "switch"))
            element = resolve_switch(element);
        if (fx_xml_is(element, "svg"))
            choose_board(mending, element);
        if (fx_xml_is(element, "math"))
            fx_mending_note(mending, "has a MathML formula, which is set as plain text");
        // Kept still, what travels along a path would sit in the drawing's corner.
        if (fx_xml_is(element, "animateMotion") && element->parent != root) {
            fx_mending_note(mending, "has shapes that travel along a path, which are left out");
            fx_style_set(element->parent, "display", "none");
        }
        element = fx_xml_next(element, root);
    }
}
