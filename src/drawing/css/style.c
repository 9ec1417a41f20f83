#include "drawing/css/style.h"

#include "base/limits.h"
#include "drawing/css/color.h"
#include "drawing/css/declarations.h"
#include "drawing/css/html_defaults.h"
#include "drawing/css/number.h"
#include "drawing/css/shorthands.h"
#include "drawing/css/value.h"

#include <math.h>
#include <string.h>

// What an element's `_private` points to.
typedef struct {
    GArray *declarations;           // weakest first; may be NULL
    GHashTable *written, *resolved; // its variables; both are NULL if it has none
    double font_size;
    bool is_html, is_dark;
} Style;

struct FxStyles {
    FxStylesheet *sheet;
    GPtrArray *all;
    GHashTable *simplified[2]; // values that were met before, in the light and in the dark scheme
    int64_t *budget;
};

// Where a variable is looked up.
typedef struct {
    FxStyles *styles;
    const xmlNode *element;
    int depth;
} Scope;

enum { COST_OF_DECLARATION = 16, USUAL_FONT_SIZE = 16, MAX_FONT_SIZE = 10000 };

static Style *style_of(const xmlNode *node)
{
    return node && node->type == XML_ELEMENT_NODE ? node->_private : NULL;
}

static bool has_budget(const FxStyles *styles)
{
    return *styles->budget > 0;
}

static void destroy_style(gpointer data)
{
    Style *style = data;
    g_clear_pointer(&style->declarations, g_array_unref);
    g_clear_pointer(&style->written, g_hash_table_unref);
    g_clear_pointer(&style->resolved, g_hash_table_unref);
    g_free(style);
}

static GHashTable *create_dictionary(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static char *look_up_variable(void *data, const char *name)
{
    const Scope *scope = data;
    for (const xmlNode *holder = scope->element; style_of(holder); holder = holder->parent) {
        const Style *style = style_of(holder);
        const char *written = style->written ? g_hash_table_lookup(style->written, name) : NULL;
        if (!written)
            continue;
        if (!g_hash_table_contains(style->resolved, name) && scope->depth < FX_MAX_DEPTH) {
            // A variable that leads back to itself finds that it has no value.
            g_hash_table_insert(style->resolved, g_strdup(name), NULL);
            Scope inner = {.styles = scope->styles, .element = holder, .depth = scope->depth + 1};
            g_hash_table_insert(style->resolved, g_strdup(name),
                                fx_css_substitute(written, look_up_variable, &inner));
        }
        const char *value = g_hash_table_lookup(style->resolved, name);
        *scope->styles->budget -= value ? (int64_t)strlen(value) / 8 : 0;
        return has_budget(scope->styles) ? g_strdup(value) : NULL;
    }
    return NULL;
}

static bool needs_rewriting(const char *value)
{
    return strchr(value, '(') || strstr(value, "rem");
}

// Returns NULL if the value needs a variable that has none.
static const char *rewrite(FxStyles *styles, const xmlNode *element, const char *value)
{
    if (!needs_rewriting(value))
        return value;
    Scope scope = {.styles = styles, .element = element};
    g_autofree char *whole = fx_css_substitute(value, look_up_variable, &scope);
    if (!whole)
        return NULL;
    bool is_dark = style_of(element)->is_dark;
    char *simple = g_hash_table_lookup(styles->simplified[is_dark], whole);
    if (!simple) {
        *styles->budget -= (int64_t)strlen(whole);
        simple = fx_css_simplify(whole, is_dark);
        g_hash_table_insert(styles->simplified[is_dark], g_steal_pointer(&whole), simple);
    }
    return simple;
}

// One that is not must leave a weaker declaration in force.
static bool is_valid(const char *property, const char *value)
{
    if (!value || !*value || fx_css_is(value, "undefined null NaN undefinedpx NaNpx"))
        return false;
    FxColor unused;
    return !fx_css_is(property, "fill stroke color background-color") ||
           fx_css_is(value, "none inherit initial currentcolor context-fill context-stroke") ||
           g_str_has_prefix(value, "url(") || fx_css_color(value, &unused);
}

static void declare(FxStyles *styles, const xmlNode *element, const FxDeclaration *declaration)
{
    Style *style = style_of(element);
    const char *value = rewrite(styles, element, declaration->value);
    if (fx_css_is(value, "unset revert"))
        value = "inherit";
    if (!is_valid(declaration->property, value))
        return;
    *styles->budget -= (int64_t)strlen(value);
    if (!style->declarations)
        style->declarations = fx_declarations_parse(NULL);
    fx_shorthand_expand(style->declarations, declaration->property, value);
}

// Variables and the colour scheme come first, since other values depend on them.
static void declare_context(Style *style, const FxDeclaration *declaration)
{
    if (g_str_equal(declaration->property, "color-scheme"))
        style->is_dark = strstr(declaration->value, "dark") && !strstr(declaration->value, "light");
    if (!g_str_has_prefix(declaration->property, "--"))
        return;
    if (!style->written) {
        style->written = g_hash_table_new(g_str_hash, g_str_equal);
        style->resolved = create_dictionary();
    }
    g_hash_table_insert(style->written, declaration->property, declaration->value);
}

static void declare_blocks(FxStyles *styles, const xmlNode *element, const GPtrArray *blocks)
{
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    for (int important = 0; important < 2; important++) {
        for (guint i = 0; i < blocks->len && has_budget(styles); i++) {
            const GArray *block = blocks->pdata[i];
            *styles->budget -= COST_OF_DECLARATION / 2 * (int64_t)block->len;
            FX_EACH_DECLARATION (declaration, block)
                if (declaration->is_important == important)
                    g_ptr_array_add(ordered, (gpointer)declaration);
        }
    }
    for (guint i = 0; i < ordered->len; i++)
        declare_context(style_of(element), ordered->pdata[i]);
    for (guint i = 0; i < ordered->len && has_budget(styles); i++)
        if (!g_str_has_prefix(((FxDeclaration *)ordered->pdata[i])->property, "--"))
            declare(styles, element, ordered->pdata[i]);
}

// A still picture shows an animation that ends as it ends.
static void declare_keyframes(FxStyles *styles, const xmlNode *element)
{
    const char *animation = fx_style_get(element, "animation");
    if (!animation || strstr(animation, "infinite") ||
        (!strstr(animation, "forwards") && !strstr(animation, "both")))
        return;
    g_auto(GStrv) words = fx_css_split(animation, FX_CSS_SPACES ",");
    g_autoptr(GPtrArray) frames = g_ptr_array_new();
    for (char **word = words; *word; word++) {
        const GArray *frame = fx_stylesheet_last_keyframe(styles->sheet, *word);
        if (frame)
            g_ptr_array_add(frames, (gpointer)frame);
    }
    declare_blocks(styles, element, frames);
}

static void rewrite_attributes(FxStyles *styles, xmlNode *element)
{
    static const char styling[] =
        "fill stroke color stop-color flood-color lighting-color filter opacity fill-opacity "
        "stroke-opacity stop-opacity flood-opacity stroke-width stroke-dasharray stroke-dashoffset "
        "font-family font-size font-weight font-style letter-spacing x y width height r rx ry";
    for (xmlAttr *attribute = element->properties, *next; attribute; attribute = next) {
        next = attribute->next;
        const char *name = (const char *)attribute->name, *value = fx_xml_value(attribute);
        if (fx_xml_list_has(styling, name) && needs_rewriting(value))
            fx_xml_set(element, name, rewrite(styles, element, value));
    }
}

static double find_font_size(const char *value, double inherited)
{
    static const struct {
        const char *name;
        const char *size;
    } names[] = {{"xx-small", "9"},   {"x-small", "10"},  {"small", "13"},      {"medium", "16"},
                 {"initial", "16"},   {"large", "18"},    {"x-large", "24"},    {"xx-large", "32"},
                 {"xxx-large", "48"}, {"larger", "120%"}, {"smaller", "83.33%"}};
    for (size_t i = 0; value && g_ascii_isalpha(*value) && i < G_N_ELEMENTS(names); i++)
        if (fx_css_is(value, names[i].name))
            value = names[i].size;
    double size = fx_css_length(value, inherited, inherited);
    return size >= 0 ? MIN(size, MAX_FONT_SIZE) : inherited;
}

static void write_style(xmlNode *element)
{
    const GArray *declarations = style_of(element)->declarations;
    g_autoptr(GString) css = g_string_new(NULL);
    g_autoptr(GHashTable) strongest = g_hash_table_new(g_str_hash, g_str_equal);
    FX_EACH_DECLARATION (declaration, declarations)
        g_hash_table_insert(strongest, declaration->property, declaration->value);
    FX_EACH_DECLARATION (declaration, declarations)
        if (g_hash_table_lookup(strongest, declaration->property) == declaration->value)
            fx_declaration_append(css, declaration);
    fx_xml_set(element, "style", css->str);
}

static Style *attach_style(FxStyles *styles, xmlNode *element)
{
    const Style *parent = style_of(element->parent);
    Style *style = g_new(Style, 1);
    *style = (Style){.font_size = parent ? parent->font_size : USUAL_FONT_SIZE,
                     .is_dark = parent && parent->is_dark,
                     .is_html = parent && !fx_xml_is(element, "svg") &&
                                (parent->is_html || fx_xml_is(element->parent, "foreignObject"))};
    g_ptr_array_add(styles->all, style);
    element->_private = style;
    return style;
}

static void style_element(FxStyles *styles, xmlNode *element, GPtrArray *kept_blocks)
{
    Style *style = attach_style(styles, element);
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    g_autoptr(GArray) from_attributes = style->is_html ? fx_html_attribute_styles(element) : NULL;
    if (style->is_html) {
        fx_stylesheet_match(fx_html_stylesheet(), element, blocks, styles->budget);
        g_ptr_array_add(blocks, from_attributes);
    }
    fx_stylesheet_match(styles->sheet, element, blocks, styles->budget);
    const char *css = fx_xml_get(element, "style");
    g_autoptr(GArray) own = css ? fx_declarations_parse(css) : NULL;
    if (own)
        g_ptr_array_add(blocks, own);
    declare_blocks(styles, element, blocks);
    declare_keyframes(styles, element);
    if (own && style->written)
        g_ptr_array_add(kept_blocks, g_steal_pointer(&own));

    rewrite_attributes(styles, element);
    style->font_size = find_font_size(fx_style_get(element, "font-size"), style->font_size);
    if (style->declarations && !style->is_html)
        write_style(element);
    else
        fx_xml_set(element, "style", NULL);
}

static void read_sheets(FxStylesheet *sheet, xmlNode *root)
{
    FX_EACH_ELEMENT (element, root) {
        if (!fx_xml_is(element, "style"))
            continue;
        g_autofree char *css = fx_xml_text(element);
        g_autofree char *animations = fx_stylesheet_add(sheet, css);
        xmlNodeSetContent(element, NULL);
        xmlNodeAddContent(element, BAD_CAST animations);
    }
}

FxStyles *fx_styles_apply(xmlDoc *document, int64_t *budget)
{
    FxStyles *styles = g_new(FxStyles, 1);
    *styles = (FxStyles){.sheet = fx_stylesheet_create(),
                         .all = g_ptr_array_new_with_free_func(destroy_style),
                         .simplified = {create_dictionary(), create_dictionary()},
                         .budget = budget};
    xmlNode *root = xmlDocGetRootElement(document);
    read_sheets(styles->sheet, root);
    // Variables point into the style attributes that declare them.
    g_autoptr(GPtrArray) kept_blocks =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (xmlNode *element = root; element && *budget >= 0; element = fx_xml_next(element, root))
        style_element(styles, element, kept_blocks);
    return styles;
}

void fx_styles_destroy(FxStyles *styles)
{
    if (!styles)
        return;
    g_ptr_array_unref(styles->all);
    fx_stylesheet_destroy(styles->sheet);
    for (int i = 0; i < 2; i++)
        g_hash_table_unref(styles->simplified[i]);
    g_free(styles);
}

const FxStylesheet *fx_styles_sheet(const FxStyles *styles)
{
    return styles->sheet;
}

const char *fx_style_get(const xmlNode *element, const char *property)
{
    const Style *style = style_of(element);
    const char *value =
        style && style->declarations ? fx_declarations_find(style->declarations, property) : NULL;
    return value ? value : fx_xml_get(element, property);
}

const char *fx_style_inherit(const xmlNode *element, const char *property)
{
    for (; element; element = element->parent) {
        const char *value = fx_style_get(element, property);
        if (value && *value && !g_str_equal(value, "inherit"))
            return value;
    }
    return NULL;
}

void fx_style_set(xmlNode *element, const char *property, const char *value)
{
    g_autofree char *copy = g_strdup(value);
    Style *style = style_of(element);
    GArray *declarations = style ? style->declarations : NULL;
    if (!declarations || !fx_declarations_find(declarations, property)) {
        fx_xml_set(element, property, copy);
        return;
    }
    for (guint i = declarations->len; i-- > 0;)
        if (g_str_equal(g_array_index(declarations, FxDeclaration, i).property, property))
            g_array_remove_index(declarations, i);
    if (copy)
        fx_declarations_add(declarations, property, copy, false);
    else
        fx_xml_set(element, property, NULL);
    write_style(element);
}

double fx_style_font_size(const xmlNode *element)
{
    if (style_of(element))
        return style_of(element)->font_size;
    return element ? find_font_size(fx_xml_get(element, "font-size"),
                                    fx_style_font_size(element->parent))
                   : USUAL_FONT_SIZE;
}

double fx_style_length(const xmlNode *element, const char *property, double whole)
{
    return fx_css_length(fx_style_get(element, property), fx_style_font_size(element), whole);
}

FxColor fx_style_color(const xmlNode *element, const char *value)
{
    FxColor color = {0};
    if (fx_css_is(value, "currentcolor")) {
        color.a = 255;
        value = fx_style_inherit(element, "color");
    }
    fx_css_color(value, &color);
    return color;
}

bool fx_style_is_html(const xmlNode *element)
{
    return style_of(element) && style_of(element)->is_html;
}
