#include "drawing/css/stylesheet.h"

#include "base/limits.h"
#include "drawing/css/declarations.h"
#include "drawing/css/number.h"
#include "drawing/css/selector.h"

#include <string.h>

typedef struct {
    FxSelector *selector;
    GArray *declarations;
    int order;
} Rule;

struct FxStylesheet {
    GHashTable *rules; // a GPtrArray of them for each key of a selector
    int rule_count;
    GPtrArray *font_faces, *imports;
    GHashTable *last_keyframes; // by the animation's name
};

// A rule as text. `body` is NULL for one such as @import, which has no braces.
typedef struct {
    char *head, *body;
} Statement;

static void clear_statement(Statement *statement)
{
    g_clear_pointer(&statement->head, g_free);
    g_clear_pointer(&statement->body, g_free);
}

static bool read_statement(const char **at, Statement *statement)
{
    clear_statement(statement);
    *at += strspn(*at, FX_CSS_SPACES);
    const char *end = fx_css_find(*at, **at == '@' ? "{;" : "{");
    if (!*end)
        return false;
    statement->head = g_strchomp(g_strndup(*at, end - *at));
    if (*end == '{') {
        const char *start = end + 1;
        end = fx_css_find(start, "}");
        statement->body = g_strndup(start, end - start);
    }
    *at = *end ? end + 1 : end;
    return true;
}

static void destroy_rule(gpointer data)
{
    Rule *rule = data;
    fx_selector_destroy(rule->selector);
    g_array_unref(rule->declarations);
    g_free(rule);
}

FxStylesheet *fx_stylesheet_create(void)
{
    FxStylesheet *sheet = g_new0(FxStylesheet, 1);
    sheet->rules =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    sheet->font_faces = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    sheet->imports = g_ptr_array_new_with_free_func(g_free);
    sheet->last_keyframes =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    return sheet;
}

void fx_stylesheet_destroy(FxStylesheet *sheet)
{
    if (!sheet)
        return;
    g_hash_table_unref(sheet->rules);
    g_ptr_array_unref(sheet->font_faces);
    g_ptr_array_unref(sheet->imports);
    g_hash_table_unref(sheet->last_keyframes);
    g_free(sheet);
}

static void add_rule(FxStylesheet *sheet, const Statement *statement, GString *animations)
{
    g_autoptr(GArray) declarations = fx_declarations_parse(statement->body);
    FX_EACH_DECLARATION (declaration, declarations)
        if (g_str_has_prefix(declaration->property, "animation") && animations->len < 1 << 20)
            g_string_append_printf(animations, "%s{%s:%s;}", statement->head, declaration->property,
                                   declaration->value);
    g_auto(GStrv) selectors = fx_css_split(statement->head, ",");
    for (char **text = selectors; *text; text++) {
        FxSelector *selector = fx_selector_parse(*text);
        if (!selector)
            continue;
        Rule *rule = g_new(Rule, 1);
        *rule = (Rule){.selector = selector,
                       .declarations = g_array_ref(declarations),
                       .order = sheet->rule_count++};
        GPtrArray *alike = g_hash_table_lookup(sheet->rules, fx_selector_key(selector));
        if (!alike) {
            alike = g_ptr_array_new_with_free_func(destroy_rule);
            g_hash_table_insert(sheet->rules, g_strdup(fx_selector_key(selector)), alike);
        }
        g_ptr_array_add(alike, rule);
    }
}

static void add_keyframes(FxStylesheet *sheet, const char *name, const char *css)
{
    static const FxNamedNumber end[] = {{.name = "to", .value = 100}, {0}};
    for (Statement frame = {0}; read_statement(&css, &frame);) {
        g_auto(GStrv) times = fx_css_split(frame.head, ",");
        bool is_last = false;
        FxQuantity time;
        for (char **text = times; *text; text++)
            is_last |= fx_css_quantity(*text, end, &time) && time.amount == 100;
        if (is_last)
            g_hash_table_insert(sheet->last_keyframes, g_strdup(name),
                                fx_declarations_parse(frame.body));
    }
}

static bool media_applies(const char *list)
{
    g_auto(GStrv) queries = fx_css_split(list, ",");
    for (char **query = queries; *query; query++)
        if (!g_regex_match_simple("^not|print|dark|reduce|max-|forced|contrast", *query, 0, 0))
            return true;
    return !queries[0];
}

static void add_import(FxStylesheet *sheet, const char *text)
{
    char *address = fx_css_url(text);
    g_ptr_array_add(sheet->imports, address ? address : fx_css_unquote(text));
}

static void add_statements(FxStylesheet *sheet, const char *css, GString *animations, int depth)
{
    for (Statement statement = {0}; depth < FX_MAX_DEPTH && read_statement(&css, &statement);) {
        if (statement.head[0] != '@') {
            add_rule(sheet, &statement, animations);
            continue;
        }
        g_autofree char *keyword =
            g_strndup(statement.head + 1, fx_css_name_length(statement.head + 1));
        const char *rest = g_strchug(statement.head + 1 + strlen(keyword));
        if (!statement.body) {
            if (fx_css_is(keyword, "import"))
                add_import(sheet, rest);
        } else if (fx_css_is(keyword, "font-face")) {
            g_ptr_array_add(sheet->font_faces, fx_declarations_parse(statement.body));
        } else if (fx_css_is(keyword, "keyframes")) {
            add_keyframes(sheet, rest, statement.body);
            g_string_append_printf(animations, "@keyframes %s{%s}", rest, statement.body);
        } else if (fx_css_is(keyword, "media supports layer") && media_applies(rest)) {
            add_statements(sheet, statement.body, animations, depth + 1);
        }
    }
}

char *fx_stylesheet_add(FxStylesheet *sheet, const char *css)
{
    GString *animations = g_string_new(NULL);
    g_autofree char *plain = fx_css_without_comments(css);
    add_statements(sheet, plain, animations, 0);
    return g_string_free(animations, FALSE);
}

static int compare_rules(gconstpointer a, gconstpointer b)
{
    const Rule *first = *(const Rule *const *)a, *second = *(const Rule *const *)b;
    int stronger =
        fx_selector_specificity(first->selector) - fx_selector_specificity(second->selector);
    return stronger ? stronger : first->order - second->order;
}

static void match_key(const FxStylesheet *sheet, const char *key, const xmlNode *element,
                      GPtrArray *found, int64_t *budget)
{
    const GPtrArray *alike = key ? g_hash_table_lookup(sheet->rules, key) : NULL;
    for (guint i = 0; alike && *budget > 0 && i < alike->len; i++) {
        Rule *rule = alike->pdata[i];
        if (fx_selector_matches(rule->selector, element, budget))
            g_ptr_array_add(found, rule);
    }
}

void fx_stylesheet_match(const FxStylesheet *sheet, const xmlNode *element, GPtrArray *blocks,
                         int64_t *budget)
{
    if (sheet->rule_count == 0)
        return;
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    match_key(sheet, "", element, found, budget);
    match_key(sheet, (const char *)element->name, element, found, budget);
    match_key(sheet, fx_xml_get(element, "id"), element, found, budget);
    const char *list = fx_xml_get(element, "class");
    g_auto(GStrv) classes = g_strsplit_set(list ? list : "", FX_CSS_SPACES, -1);
    for (char **name = classes; *name; name++)
        if (**name)
            match_key(sheet, *name, element, found, budget);
    g_ptr_array_sort(found, compare_rules);
    for (guint i = 0; i < found->len; i++)
        g_ptr_array_add(blocks, ((Rule *)found->pdata[i])->declarations);
}

const GPtrArray *fx_stylesheet_font_faces(const FxStylesheet *sheet)
{
    return sheet->font_faces;
}

const GPtrArray *fx_stylesheet_imports(const FxStylesheet *sheet)
{
    return sheet->imports;
}

const GArray *fx_stylesheet_last_keyframe(const FxStylesheet *sheet, const char *name)
{
    return g_hash_table_lookup(sheet->last_keyframes, name);
}
