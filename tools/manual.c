// Run by the build: fills a manual page's @OPTIONS@ and @FORMATS@ from the program's own tables.
#include "pipeline/format.h"
#include "scene/options.h"

#include <stdio.h>

static char *escape(const char *text)
{
    GString *roff = g_string_new(text);
    g_string_replace(roff, "-", "\\-", 0);
    g_string_replace(roff, "'", "\\(aq", 0);
    return g_string_free(roff, FALSE);
}

static void append_option(GString *roff, const FxOption *option)
{
    g_autofree char *name = escape(option->name);
    g_autofree char *help = escape(option->help);
    g_string_append(roff, ".TP\n");
    if (option->letter)
        g_string_append_printf(roff, "\\fB\\-%c\\fR, ", option->letter);
    g_string_append_printf(roff, "\\fB\\-\\-%s\\fR", name);
    if (option->placeholder)
        g_string_append_printf(roff, " \\fI%s\\fR", option->placeholder);
    g_string_append_printf(roff, "\n%s.\n", help);
    if (option->fallback)
        g_string_append_printf(roff, "Default: \\fB%s\\fR\n", option->fallback);
}

static void fill(GString *page)
{
    g_autoptr(GString) options = g_string_new(NULL);
    for (int scope = 0; scope < FX_SCOPE_COUNT; scope++) {
        g_string_append_printf(options, ".SS %s\n", fx_scope_title(scope));
        for (const FxOption *option = fx_options; option->name; option++)
            if ((int)option->scope == scope)
                append_option(options, option);
    }
    g_autoptr(GString) formats = g_string_new(NULL);
    for (const FxFormat *format = fx_formats; format->name; format++) {
        g_autofree char *description = escape(format->description);
        g_string_append_printf(formats, ".TP\n.B %s\n%s.\n", format->name, description);
        if (format->codecs)
            g_string_append_printf(formats, "Codecs: %s.\n", format->codecs);
    }
    g_string_replace(page, "@OPTIONS@\n", options->str, 1);
    g_string_replace(page, "@FORMATS@\n", formats->str, 1);
    g_string_replace(page, "@VERSION@", FX_VERSION, 0);
}

int main(int argc, char **argv)
{
    g_autofree char *text = NULL;
    if (argc != 3 || !g_file_get_contents(argv[1], &text, NULL, NULL)) {
        (void)fputs("usage: manual TEMPLATE PAGE\n", stderr);
        return 2;
    }
    g_autoptr(GString) page = g_string_new(text);
    fill(page);
    return g_file_set_contents(argv[2], page->str, -1, NULL) ? 0 : 1;
}
