#include "drawing/css/selector.h"

#include "drawing/css/declarations.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TESTS = 64, MAX_NESTING = 4 };
enum { WEIGHT_OF_NAME = 1, WEIGHT_OF_CLASS = 1 << 8, WEIGHT_OF_ID = 1 << 16 };

typedef enum { COMBINATOR, NAME, ATTRIBUTE, POSITION, ANY_OF, ROOT, EMPTY } Kind;

typedef struct {
    Kind kind;
    char sign; // the combinator, or what comes before the "=" of an attribute's value
    char *name, *value;
    int step, offset; // a position matches if it is step * n + offset
    bool is_from_end, is_of_type, is_negated;
    GPtrArray *alternatives;
} Test;

struct FxSelector {
    GArray *tests; // from left to right
    int specificity;
    const char *key;
};

static FxSelector *parse(const char *text, int depth);

static void clear_test(gpointer data)
{
    Test *test = data;
    g_free(test->name);
    g_free(test->value);
    g_clear_pointer(&test->alternatives, g_ptr_array_unref);
}

void fx_selector_destroy(FxSelector *selector)
{
    if (!selector)
        return;
    g_array_unref(selector->tests);
    g_free(selector);
}

static void add_test(FxSelector *selector, Test test, int weight)
{
    g_array_append_val(selector->tests, test);
    selector->specificity = MIN(selector->specificity + weight, 255 * WEIGHT_OF_ID);
}

static char *read_name(const char **at)
{
    GString *name = g_string_new(NULL);
    while (true) {
        size_t length = fx_css_name_length(*at);
        g_string_append_len(name, *at, (gssize)length);
        *at += length;
        if (**at != '\\' || !(*at)[1])
            return g_string_free(name, FALSE);
        g_string_append_c(name, (*at)[1]);
        *at += 2;
    }
}

static void add_attribute(FxSelector *selector, const char *text)
{
    text += strspn(text, " ");
    Test test = {.kind = ATTRIBUTE, .name = read_name(&text)};
    const char *equals = strchr(text, '=');
    if (equals) {
        test.sign = equals > text && equals[-1] != ' ' ? equals[-1] : '=';
        g_auto(GStrv) words = fx_css_split(equals + 1, FX_CSS_SPACES);
        test.value = fx_css_unquote(words[0] ? words[0] : "");
    }
    add_test(selector, test, WEIGHT_OF_CLASS);
}

static int read_whole(const char *text)
{
    long number = strtol(text, NULL, 10);
    return (int)CLAMP(number, -1000000, 1000000);
}

static void read_series(const char *text, Test *test)
{
    g_autoptr(GString) series = g_string_new(text);
    g_string_replace(series, " ", "", 0);
    g_string_replace(series, "odd", "2n+1", 1);
    g_string_replace(series, "even", "2n", 1);
    const char *n = strchr(series->str, 'n');
    test->offset = read_whole(n ? n + 1 : series->str);
    if (n && n > series->str && g_ascii_isdigit(n[-1]))
        test->step = read_whole(series->str);
    else if (n)
        test->step = series->str[0] == '-' ? -1 : 1;
}

static void add_alternatives(FxSelector *selector, const char *name, const char *list, int depth)
{
    Test test = {.kind = ANY_OF,
                 .is_negated = fx_css_is(name, "not"),
                 .alternatives =
                     g_ptr_array_new_with_free_func((GDestroyNotify)fx_selector_destroy)};
    g_auto(GStrv) texts = fx_css_split(list, ",");
    int weight = 0;
    for (char **text = texts; *text; text++) {
        FxSelector *alternative = parse(*text, depth + 1);
        if (alternative) {
            g_ptr_array_add(test.alternatives, alternative);
            weight = MAX(weight, alternative->specificity);
        }
    }
    add_test(selector, test, fx_css_is(name, "where") ? 0 : weight);
}

static bool add_pseudo_class(FxSelector *selector, const char *name, const char *arguments,
                             int depth)
{
    Test position = {.kind = POSITION,
                     .offset = 1,
                     .is_from_end = strstr(name, "last") != NULL,
                     .is_of_type = strstr(name, "type") != NULL};
    if (fx_css_is(name, "not is where")) {
        add_alternatives(selector, name, arguments, depth);
    } else if (fx_css_is(name, "root empty")) {
        add_test(selector, (Test){.kind = fx_css_is(name, "root") ? ROOT : EMPTY}, WEIGHT_OF_CLASS);
    } else if (fx_css_is(name, "link any-link")) {
        add_attribute(selector, "href");
    } else if (fx_css_is(name, "first-child last-child first-of-type last-of-type")) {
        add_test(selector, position, WEIGHT_OF_CLASS);
    } else if (fx_css_is(name, "only-child only-of-type")) {
        add_test(selector, position, WEIGHT_OF_CLASS);
        position.is_from_end = true;
        add_test(selector, position, 0);
    } else if (fx_css_is(name, "nth-child nth-last-child nth-of-type nth-last-of-type")) {
        read_series(arguments, &position);
        add_test(selector, position, WEIGHT_OF_CLASS);
    } else {
        return false;
    }
    return true;
}

// Returns a copy of what is between the bracket at `at` and its `closer`.
static char *read_bracketed(const char **at, const char *closer)
{
    const char *start = *at + 1, *end = fx_css_find(start, closer);
    *at = *end ? end + 1 : end;
    return g_strndup(start, end - start);
}

static bool read_test(FxSelector *selector, const char **at, int depth)
{
    char first = **at;
    size_t gap = strspn(*at, FX_CSS_SPACES ">+~");
    if (gap > 0) {
        size_t spaces = strspn(*at, FX_CSS_SPACES);
        add_test(selector, (Test){.kind = COMBINATOR, .sign = spaces < gap ? (*at)[spaces] : ' '},
                 0);
        selector->key = "";
        *at += gap;
    } else if (first == '*') {
        (*at)++;
    } else if (first == '[') {
        g_autofree char *inside = read_bracketed(at, "]");
        add_attribute(selector, inside);
    } else if (first == ':') {
        (*at)++;
        g_autofree char *name = read_name(at);
        g_autofree char *arguments = **at == '(' ? read_bracketed(at, ")") : g_strdup("");
        return add_pseudo_class(selector, name, arguments, depth);
    } else if (first == '#' || first == '.') {
        (*at)++;
        Test test = {.kind = ATTRIBUTE,
                     .sign = first == '#' ? '=' : '~',
                     .name = g_strdup(first == '#' ? "id" : "class"),
                     .value = read_name(at)};
        add_test(selector, test, first == '#' ? WEIGHT_OF_ID : WEIGHT_OF_CLASS);
        selector->key = test.value;
    } else {
        Test test = {.kind = NAME, .name = read_name(at)};
        add_test(selector, test, WEIGHT_OF_NAME);
        selector->key = test.name;
        return *test.name != '\0';
    }
    return true;
}

static FxSelector *parse(const char *text, int depth)
{
    g_autoptr(FxSelector) selector = g_new(FxSelector, 1);
    *selector = (FxSelector){.tests = g_array_new(FALSE, FALSE, sizeof(Test)), .key = ""};
    g_array_set_clear_func(selector->tests, clear_test);
    while (*text)
        if (depth > MAX_NESTING || selector->tests->len > MAX_TESTS ||
            !read_test(selector, &text, depth))
            return NULL;
    return g_steal_pointer(&selector);
}

FxSelector *fx_selector_parse(const char *text)
{
    return parse(text, 0);
}

int fx_selector_specificity(const FxSelector *selector)
{
    return selector->specificity;
}

const char *fx_selector_key(const FxSelector *selector)
{
    return selector->key;
}

static bool has_attribute(const Test *test, const xmlNode *element)
{
    const char *value = fx_xml_get(element, test->name);
    if (!value || !test->value)
        return value != NULL;
    switch (test->sign) {
    case '~':
        return fx_xml_list_has(value, test->value);
    case '^':
    case '|':
        return g_str_has_prefix(value, test->value);
    case '$':
        return g_str_has_suffix(value, test->value);
    case '*':
        return strstr(value, test->value) != NULL;
    default:
        return g_str_equal(value, test->value);
    }
}

static bool has_position(const Test *test, const xmlNode *element, int64_t *budget)
{
    int past_offset = 1 - test->offset;
    xmlNode *(*step)(xmlNode *) =
        test->is_from_end ? xmlNextElementSibling : xmlPreviousElementSibling;
    for (xmlNode *other = step((xmlNode *)element); other; other = step(other), --*budget) {
        past_offset += !test->is_of_type || xmlStrEqual(other->name, element->name);
        if (test->step <= 0 && past_offset > 0)
            return false;
    }
    if (test->step == 0)
        return past_offset == 0;
    return past_offset % test->step == 0 && past_offset / test->step >= 0;
}

static bool passes(const Test *test, const xmlNode *element, int64_t *budget)
{
    switch (test->kind) {
    case NAME:
        return g_str_equal(test->name, (const char *)element->name);
    case ATTRIBUTE:
        return has_attribute(test, element);
    case POSITION:
        return has_position(test, element, budget);
    case ROOT:
        return element->parent->type != XML_ELEMENT_NODE;
    case EMPTY:
        return !element->children;
    default:
        for (guint i = 0; i < test->alternatives->len; i++)
            if (fx_selector_matches(test->alternatives->pdata[i], element, budget))
                return !test->is_negated;
        return test->is_negated;
    }
}

// Knowing that no ancestor can match either keeps a chain of descendants from backtracking.
typedef enum { MATCHES, FAILS, FAILS_FOR_ANCESTORS_TOO } Outcome;

static Outcome match(const Test *tests, int count, const xmlNode *element, int64_t *budget)
{
    if (--*budget < 0)
        return FAILS_FOR_ANCESTORS_TOO;
    for (; count > 0 && tests[count - 1].kind != COMBINATOR; count--)
        if (!passes(&tests[count - 1], element, budget))
            return FAILS;
    if (count == 0)
        return MATCHES;
    char sign = tests[count - 1].sign;
    bool is_sibling = sign == '+' || sign == '~';
    while (true) {
        element = is_sibling ? xmlPreviousElementSibling((xmlNode *)element) : element->parent;
        if (!element || element->type != XML_ELEMENT_NODE)
            return is_sibling ? FAILS : FAILS_FOR_ANCESTORS_TOO;
        Outcome outcome = match(tests, count - 1, element, budget);
        if (outcome != FAILS || sign == '>' || sign == '+')
            return outcome;
    }
}

bool fx_selector_matches(const FxSelector *selector, const xmlNode *element, int64_t *budget)
{
    const GArray *tests = selector->tests;
    return match((const Test *)(void *)tests->data, (int)tests->len, element, budget) == MATCHES;
}
